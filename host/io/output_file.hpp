#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace papilio::io {

/// Throws InvalidArgument where no file can be made at `path`. Call it before any long work.
void check_destination(const std::filesystem::path& path);

/// A new file beside another, for its next content. Until publish(), the old file stays as it was.
class Draft {
 public:
  /// It has the old file's permissions from the start.
  explicit Draft(const std::filesystem::path& target);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void publish() const;

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
};

/// Replaces the file with the parts, end to end. After a failure the old file is as it was.
void write_file(const std::filesystem::path& path, const std::vector<std::string_view>& parts);

/// Whether this is a Draft's file.
[[nodiscard]] bool is_draft(const std::filesystem::path& path);

}  // namespace papilio::io
