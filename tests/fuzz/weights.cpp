// An input is a file of weights, or else a safetensors header without offsets, a newline and some
// bytes to vary the data with. It is loaded as a butterfly and as a Monarch layer.

#include <algorithm>
#include <cstdint>

#include <nlohmann/json.hpp>

#include <papilio/error.hpp>
#include <papilio/factors.hpp>
#include <papilio/monarch.hpp>

#include "io/array.hpp"
#include "target.hpp"

namespace papilio::fuzz {
namespace {

using nlohmann::json;

std::string little_endian(std::uint64_t value, std::size_t bytes) {
  return {reinterpret_cast<const char*>(&value), std::min(bytes, sizeof value)};
}

/// Each tensor counts up from zero, which makes a permutation.
void append_tensor(json& entry, std::string& data) {
  constexpr std::size_t most_elements = 1024;
  const std::string dtype = entry.at("dtype");
  const std::size_t bytes = dtype.ends_with("64")   ? 8
                            : dtype.ends_with("32") ? 4
                            : dtype.ends_with("16") ? 2
                                                    : 1;
  const std::size_t begin = data.size();
  std::size_t elements = 1;  // If it wraps, the data suits a reader that would wrap too.
  for (const json& length : entry.at("shape")) elements *= length.get_ref<const std::uint64_t&>();
  for (std::size_t i = 0; i < std::min(elements, most_elements); ++i)
    data += little_endian(i, bytes);
  entry.emplace("data_offsets", json::array({begin, data.size()}));
}

/// A mutation seldom changes a shape, the offsets, the data and the header's length alike.
std::string framed(std::string_view input) try {
  const std::string_view text = input.substr(0, input.find('\n'));
  json header = json::parse(text);
  std::string data;
  for (json& entry : header) {
    if (entry.contains("dtype")) append_tensor(entry, data);
  }
  input.substr(std::min(text.size() + 1, input.size())).copy(data.data(), data.size());
  const std::string dumped = header.dump();
  return little_endian(dumped.size(), sizeof(std::uint64_t)) + dumped + data;
} catch (const json::exception&) {
  return std::string(input);
}

void try_butterfly(const std::string& path) {
  const Factors factors = load_factors(path, {.stride = Stride::increasing});
  const Butterfly& layer = factors.layer;
  const std::size_t parts = layer.complex ? 2 : 1;
  require(factors.twiddle.size() == io::product(twiddle_shape(layer), parts) &&
              factors.bias.size() == (layer.bias ? io::product(bias_shape(layer), parts) : 0),
          "the weights suit the butterfly");
}

void try_monarch(const std::string& path) {
  const MonarchFactors factors = load_monarch(path);
  const Monarch& layer = factors.layer;
  const std::size_t parts = layer.complex ? 2 : 1;
  const auto [first, second] = monarch_shapes(layer);
  require(factors.first.size() == first.elements() * parts &&
              factors.second.size() == second.elements() * parts &&
              factors.bias.size() == (layer.bias ? layer.out_size.value_or(0) * parts : 0),
          "the weights suit the Monarch layer");
}

}  // namespace

void try_input(std::string_view input) {
  const std::string path = file_of(framed(input));
  try {
    try_butterfly(path);
  } catch (const InvalidArgument&) {
    try_monarch(path);
  }
}

}  // namespace papilio::fuzz
