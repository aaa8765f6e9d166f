#pragma once

#include <map>
#include <optional>

#include "bench/checker.hpp"
#include "bench/result.hpp"

namespace papilio::tools {

/// Measures libraries on one case, with the same weights, reference rows and copy time for all.
class Trial {
 public:
  Trial(Testbed& testbed, const Case& work) : testbed_(testbed), work_(work) {}

  /// Runs the first `rows` of the batch. A refusal or a wrong output becomes the result's failure;
  /// only a case that is invalid on any device throws.
  [[nodiscard]] Result run(const Library& library, std::size_t rows);

 private:
  [[nodiscard]] Figures measure(const Library& library, const Case& part);

  Testbed& testbed_;
  const Case& work_;
  std::optional<Array> weights_;
  double copy_seconds_ = 0;
  std::map<std::size_t, Checker> checkers_;  ///< By the number of rows.
};

}  // namespace papilio::tools
