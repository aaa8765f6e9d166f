#pragma once

// The keys of a layer in a PyTorch state. A butterfly with permutations is an nn.Sequential, whose
// modules are numbered: "0.permutation", "1.twiddle", "1.bias", "2.permutation".

#include <string>
#include <string_view>
#include <vector>

#include <papilio/problems.hpp>

namespace papilio::detail {

/// Each is empty if the layer has no such tensor.
struct StateKeys {
  std::string twiddle;
  std::string bias;
  std::string input_permutation;
  std::string output_permutation;
};

/// The keys that torch_butterfly would give this layer.
StateKeys keys_for(const Butterfly& layer);

/// The layer called `name`, or the only one. It must account for every key under that name, since
/// to leave one out would change the result without a word.
StateKeys find_keys(const std::vector<std::string>& keys, const std::string& name);

}  // namespace papilio::detail
