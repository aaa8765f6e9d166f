#pragma once

#include <unistd.h>

#include <filesystem>
#include <system_error>

#include <fmt/format.h>

namespace papilio::tools {

/// A place beside a file for its next content. Until publish(), the old file stays as it was.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& target)
      : target_(weakly_canonical(target)),
        path_(target_.parent_path() /
              fmt::format(".papilio-{}-{:x}", getpid(), hash_value(target_))) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    remove(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  void publish() const {
    if (exists(target_)) permissions(path_, status(target_).permissions());
    rename(path_, target_);
  }

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
};

}  // namespace papilio::tools
