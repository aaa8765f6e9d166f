#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include <fmt/format.h>

#include <papilio/error.hpp>

#include "factors/geometry.hpp"
#include "factors/record.hpp"
#include "factors/state_keys.hpp"
#include "io/output_file.hpp"
#include "io/tensor_file.hpp"

namespace papilio {
namespace detail {
namespace {

template <typename Stored, typename Value>
io::NamedArray encode(const std::string& key, io::StoredArray stored,
                      const std::vector<Value>& values) {
  io::Bytes data(stored.data_bytes());
  std::ranges::transform(values, data.as<Stored>().begin(),
                         [](Value value) { return static_cast<Stored>(value); });
  return {key, std::move(stored), std::move(data)};
}

io::NamedArray encode_indices(const std::string& key, const std::vector<std::size_t>& indices) {
  return encode<std::int64_t>(key, {io::Kind::signed_integer, 8, {indices.size()}}, indices);
}

io::NamedArray encode_weights(const std::string& key, const io::Shape& shape,
                              const std::vector<double>& values, const Butterfly& layer) {
  return io::with_real_type(layer.scalar, [&]<typename Real>(Real) {
    const auto overflows = [](double value) {
      return std::abs(value) > std::numeric_limits<Real>::max() && std::isfinite(value);
    };
    if (std::ranges::any_of(values, overflows)) {
      throw InvalidArgument(fmt::format("{} is too large for f32; set layer.scalar to f64", key));
    }
    const io::Kind kind = layer.complex ? io::Kind::complex : io::Kind::floating;
    return encode<Real>(key, {kind, sizeof(Real) * (layer.complex ? 2 : 1), shape}, values);
  });
}

}  // namespace
}  // namespace detail

void save_factors(const std::filesystem::path& path, const Factors& factors) {
  using namespace detail;
  const Butterfly& layer = factors.layer;
  checked_geometry(factors);
  io::check_destination(path);

  const StateKeys keys = keys_for(layer);
  std::vector<io::NamedArray> arrays;
  arrays.push_back(encode_weights(keys.twiddle, twiddle_shape(layer), factors.twiddle, layer));
  if (layer.bias) {
    arrays.push_back(encode_weights(keys.bias, bias_shape(layer), factors.bias, layer));
  }
  if (!keys.input_permutation.empty()) {
    arrays.push_back(encode_indices(keys.input_permutation, layer.input_permutation));
  }
  if (!keys.output_permutation.empty()) {
    arrays.push_back(encode_indices(keys.output_permutation, layer.output_permutation));
  }
  io::write_tensor_file(path, std::move(arrays), record_settings(layer));
}

}  // namespace papilio
