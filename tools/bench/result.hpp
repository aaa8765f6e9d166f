#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "bench/case.hpp"
#include "bench/library.hpp"

namespace papilio::tools {

/// One library's figures on one case. They exist only if its output passed the check.
struct Figures {
  std::size_t batch = 0;    ///< The rows that were timed.
  double seconds = 0;       ///< Of one execution.
  double copy_seconds = 0;  ///< Of a copy of those rows' input.
  double error = 0;
  double plan_seconds = 0;  ///< From the start of planning to the first result.
  std::optional<std::size_t> passes{};

  [[nodiscard]] double copies() const { return seconds / copy_seconds; }
};

struct Result {
  Library library;
  std::optional<Figures> figures{};
  std::string failure{};  ///< Why there are no figures.
};

struct CaseResults {
  Case work;
  std::vector<Result> results{};
};

struct Report {
  Device device;
  std::vector<CaseResults> cases{};
  bool tuned = false;
};

}  // namespace papilio::tools
