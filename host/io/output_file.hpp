#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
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

/// The next content of a file, through a Draft. A pipe or a device is written directly.
/// A failure throws Error, which names the file.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);

  void append(std::string_view bytes);
  /// Until this, the old file is as it was.
  void finish();

  [[nodiscard]] const std::optional<Draft>& draft() const { return draft_; }

 private:
  template <typename Action>
  void checked(const Action& action);

  std::filesystem::path path_;
  std::optional<Draft> draft_;
  std::ofstream file_;
};

/// Replaces the file with the parts, end to end. After a failure the old file is as it was.
void write_file(const std::filesystem::path& path, const std::vector<std::string_view>& parts);

/// Whether this is a Draft's file.
[[nodiscard]] bool is_draft(const std::filesystem::path& path);

}  // namespace papilio::io
