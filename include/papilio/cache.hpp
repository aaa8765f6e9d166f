#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace papilio {

/// Where compiled kernels stay between runs of a program. A cache that cannot be read or written
/// costs only the time to compile.
struct Cache {
  /// By default PAPILIO_CACHE_DIR, or else "papilio" in XDG_CACHE_HOME or in ~/.cache.
  std::optional<std::filesystem::path> folder{};
  /// The kernels that were used longest ago make room beyond this. Zero switches the cache off.
  /// By default PAPILIO_CACHE_MIB mebibytes, or else 256 of them.
  std::optional<std::size_t> max_bytes{};
};

}  // namespace papilio
