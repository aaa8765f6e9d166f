#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bench/result.hpp"

namespace papilio::tools {

/// Three significant digits and a unit, such as "253 µs".
[[nodiscard]] std::string format_seconds(double seconds);

/// The lines of the table of results. Its widths are known at the start, so it can be printed
/// while it is being measured.
class Table {
 public:
  explicit Table(const std::vector<Case>& cases);

  [[nodiscard]] std::string heading(const Device& device, bool tuned = false) const;
  [[nodiscard]] std::string line(const Case& work, const Result& result) const;

 private:
  std::size_t case_width_ = 4;
};

/// papilio's speed-up over each peer, and over the faster OpenCL FFT, as geometric means.
[[nodiscard]] std::string format_speedups(const Report& report);

}  // namespace papilio::tools
