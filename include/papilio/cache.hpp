#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace papilio {

/// Where compiled kernels and the winners of Plan::tune stay between runs of a program. A cache
/// that cannot be read or written costs only time.
struct Cache {
  /// By default PAPILIO_CACHE_DIR, or else "papilio" in XDG_CACHE_HOME or in ~/.cache.
  std::optional<std::filesystem::path> folder{};
  /// The kernels that were used longest ago make room beyond this. Zero keeps none.
  /// By default PAPILIO_CACHE_MIB mebibytes, or else 256 of them.
  std::optional<std::size_t> max_bytes{};
  /// The folder of the winners, which are never evicted. An empty path switches them off. By
  /// default PAPILIO_WINNERS, which may be "off", or else "papilio/winners" in XDG_DATA_HOME or in
  /// ~/.local/share.
  std::optional<std::filesystem::path> winners{};
};

}  // namespace papilio
