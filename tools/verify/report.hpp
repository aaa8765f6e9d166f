#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "checks/checks.hpp"

namespace papilio::verify {

/// A case that failed or could not run.
struct Setback {
  std::string name;
  std::string reason;
};

struct Worst {
  double value = 0;
  std::string name;
};

struct Precision {
  std::size_t problems = 0;
  Worst error;
  Worst share;  ///< Of the bound.
};

struct Report {
  std::string device;
  std::string driver;
  std::map<Scalar, Precision> precisions{};
  std::vector<Setback> failures{};
  std::vector<Setback> skipped{};
  std::optional<std::string> lost_device_in{};  ///< The case after which it no longer answered.
  std::size_t not_reached = 0;                  ///< For that reason, or for lack of time.

  /// Counts a problem, whether it passed or not.
  void add(const std::string& name, Scalar scalar, const checks::Tally& tally);
  [[nodiscard]] std::size_t problems() const;
};

[[nodiscard]] std::string format_totals(const Report& report);
[[nodiscard]] std::string format_json(const Report& report);

}  // namespace papilio::verify
