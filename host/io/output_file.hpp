#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace papilio::io {

/// Throws InvalidArgument where no file can be made at `path`. Call it before any long work.
void check_destination(const std::filesystem::path& path);

/// Replaces the file with the parts, end to end. After a failure the old file is as it was.
void write_file(const std::filesystem::path& path, const std::vector<std::string_view>& parts);

/// Whether this is a file that write_file has not renamed yet.
[[nodiscard]] bool is_draft(const std::filesystem::path& path);

}  // namespace papilio::io
