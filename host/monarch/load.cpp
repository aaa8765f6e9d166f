#include <algorithm>
#include <string_view>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <papilio/monarch.hpp>

#include "io/input_file.hpp"
#include "io/tensor_file.hpp"

namespace papilio {
namespace {

using Keys = std::vector<std::string>;

constexpr const char* first_key = "blkdiag1";
constexpr const char* second_key = "blkdiag2";
constexpr const char* bias_key = "bias";

/// What precedes the keys of the layer called `name`, or of the only layer: "mlp.fc1." or nothing.
std::string find_prefix(const Keys& keys, const std::string& name) {
  Keys layers;
  for (const std::string& key : keys) {
    const std::string prefix = key.substr(0, key.rfind('.') + 1);
    if (key == prefix + first_key) layers.push_back(prefix);
  }
  if (layers.empty()) throw InvalidArgument(fmt::format("it has no tensor {:?}", first_key));
  if (name.empty() && layers.size() == 1) return layers.front();
  for (const std::string& prefix : layers) {
    if (prefix == name || prefix == name + '.') return prefix;
  }
  for (std::string& prefix : layers) prefix = prefix.substr(0, prefix.size() - 1);
  throw InvalidArgument(fmt::format(
      "set MonarchLoadOptions::name to one of its Monarch layers: {:?}", fmt::join(layers, ", ")));
}

/// Returns whether the layer has a bias.
bool check_keys(const Keys& keys, const std::string& prefix) {
  const Keys known{prefix + first_key, prefix + second_key, prefix + bias_key};
  for (const std::string& key : keys) {
    if (!key.starts_with(prefix) || std::ranges::count(known, key) > 0) continue;
    throw InvalidArgument(
        fmt::format("the layer also has {:?}, which is no part of a MonarchLinear", key));
  }
  if (std::ranges::count(keys, prefix + second_key) == 0) {
    throw InvalidArgument(fmt::format("it has no tensor {:?}", prefix + second_key));
  }
  return std::ranges::count(keys, prefix + bias_key) > 0;
}

io::Shape shape_of(const io::TensorFile& file, const std::string& key, std::size_t axes,
                   bool complex) {
  const io::StoredArray stored = file.stored(key);
  if (stored.is_complex() != complex) {
    throw InvalidArgument("the layer's tensors must all be real or all be complex");
  }
  if (stored.shape.size() != axes) {
    throw InvalidArgument(fmt::format("{:?} has the shape {}, but needs {}", key,
                                      io::to_tuple(stored.shape),
                                      axes == 1 ? "(out_size,)" : "(blocks, rows, columns)"));
  }
  return stored.shape;
}

/// Every size is settled and checked before any tensor is read.
MonarchFactors load(const std::filesystem::path& path, const MonarchLoadOptions& options) {
  io::TensorFile file(path, first_key);
  const std::string prefix = find_prefix(file.names(), options.name);
  const io::StoredArray stored = file.stored(prefix + first_key);
  Monarch layer{.scalar = stored.precision(Scalar::f32),
                .complex = stored.is_complex(),
                .bias = check_keys(file.names(), prefix)};
  const auto blocks_of = [&](const char* key) {
    const io::Shape shape = shape_of(file, prefix + key, 3, layer.complex);
    return BlockShape{shape[0], shape[1], shape[2]};
  };
  const auto [first, second] =
      layer.shapes.emplace(MonarchShapes{blocks_of(first_key), blocks_of(second_key)});
  const std::size_t stored_size = layer.bias
                                      ? shape_of(file, prefix + bias_key, 1, layer.complex)[0]
                                      : second.blocks * second.rows;
  layer.in_size = options.in_size.value_or(first.blocks * first.columns);
  layer.out_size = options.out_size.value_or(stored_size);
  if (layer.bias && layer.out_size != stored_size) {
    throw InvalidArgument(fmt::format("out_size is {}, but the bias has {} values",
                                      options.out_size.value_or(0), stored_size));
  }
  std::ignore = monarch_shapes(layer);
  return {layer, file.read(prefix + first_key), file.read(prefix + second_key),
          layer.bias ? file.read(prefix + bias_key) : std::vector<double>()};
}

}  // namespace

MonarchFactors load_monarch(const std::filesystem::path& path, const MonarchLoadOptions& options) {
  return io::about(path.string(), [&] { return load(path, options); });
}

}  // namespace papilio
