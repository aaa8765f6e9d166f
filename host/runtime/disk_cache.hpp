#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <papilio/cache.hpp>

namespace papilio::detail {

/// Bytes by key, in files that only this user can reach. Any threads and processes may share them.
/// No fault of the disk is an error: the entry is just not there.
class DiskCache {
 public:
  /// Touches no file. Throws InvalidArgument if PAPILIO_CACHE_MIB is no number.
  explicit DiskCache(const Cache& settings);

  [[nodiscard]] bool is_on() const { return max_bytes_ > 0; }
  [[nodiscard]] std::optional<std::string> find(std::string_view key) const;
  void store(std::string_view key, std::string_view content) const;

 private:
  [[nodiscard]] bool is_private() const;
  void make_room() const;

  std::filesystem::path folder_;
  std::size_t max_bytes_ = 0;
};

}  // namespace papilio::detail
