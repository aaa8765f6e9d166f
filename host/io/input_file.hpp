#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string>

#include <fmt/core.h>

#include <papilio/error.hpp>

namespace papilio::io {

/// Throws InvalidArgument with the system's reason.
[[nodiscard]] std::ifstream open_file(const std::filesystem::path& path);

/// Refuses a header that is too long to be read into memory unchecked.
void check_header_length(std::size_t length, std::size_t limit);

void check_rank(std::size_t rank);

/// The next bytes of a header, as they are or as a number.
[[nodiscard]] std::string read_header_text(std::istream& file, std::size_t size);
[[nodiscard]] std::size_t read_little_endian(std::istream& file, std::size_t size);

/// Calls `action`, and says which file or part of one any complaint of its is about.
template <typename Action>
auto about(std::string_view subject, const Action& action) {
  try {
    return action();
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("{}: {}", subject, error.what()));
  }
}

}  // namespace papilio::io
