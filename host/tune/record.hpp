#pragma once

#include <filesystem>
#include <string>

#include <papilio/tuning.hpp>

// The file of one winner.

namespace papilio::detail {

/// Throws InvalidArgument if the file is damaged, and Unsupported if its format is a later one.
Tuning read_winner(const std::filesystem::path& path, const std::string& key);
void write_winner(const std::filesystem::path& path, const std::string& key, const Tuning& tuning);

}  // namespace papilio::detail
