#pragma once

#include <map>
#include <string>

#include "verify/case.hpp"

namespace papilio::verify {

/// Checks cases on an engine. It keeps their transforms, so that later cases find the kernels
/// built.
class Runner {
 public:
  explicit Runner(Engine engine) : engine_(std::move(engine)) {}

  /// Throws Mismatch for a wrong result, and whatever the library throws.
  void check(const Case& work, checks::Tally& tally);

 private:
  template <typename Kind>
  void check(const Kind& problem, const Case& work);
  void check(const Convolution& problem, const Case& work);
  void check(const Butterfly& problem, const Case& work);
  void check(const Monarch& problem, const Case& work);

  Engine engine_;
  std::map<std::string, Transform> plans_;
};

}  // namespace papilio::verify
