#pragma once

#include <string>
#include <variant>
#include <vector>

#include <papilio/papilio.hpp>

namespace papilio::test {

/// A small problem that stands for one shape of kernel.
struct Specimen {
  std::string name;
  std::variant<Fft, Rfft, Dct, Dst, Hadamard, Convolution, Butterfly, Monarch> problem;
  Tuning tuning{};
};

/// With an optimizer, a hook, an embedded function and the relay below, they reach every file in
/// kernels/. The scripts here fail once they do not.
std::vector<Specimen> specimens(Scalar widest);

/// Takes one launch on a device that has `shared_cache_bytes`.
Specimen relay_specimen();

}  // namespace papilio::test
