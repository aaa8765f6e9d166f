#include <cmath>

#include <fmt/format.h>

#include "factors/geometry.hpp"
#include "factors/record.hpp"
#include "factors/settings.hpp"
#include "factors/state_keys.hpp"
#include "io/input_file.hpp"
#include "io/tensor_file.hpp"

namespace papilio {
namespace detail {
namespace {

[[noreturn]] void refuse_shape(const std::string& key, const io::Shape& shape,
                               std::string_view wanted) {
  throw InvalidArgument(
      fmt::format("{:?} has the shape {}, but {}", key, io::to_tuple(shape), wanted));
}

/// Removes a last axis that holds real and imaginary parts. Returns whether there could be one.
bool drop_parts(io::Shape& shape) {
  if (shape.empty() || shape.back() != 2) return false;
  shape.pop_back();
  return true;
}

/// How a file holds the 2 x 2 matrices.
struct TwiddleForm {
  TwiddleForm(const std::string& key, const io::StoredArray& stored)
      : shape(stored.shape), complex(stored.is_complex()) {
    angles = !complex && shape.size() == 5 && shape.back() == 4;
    if (angles) {
      shape.back() = 2;
      shape.push_back(2);
    }
    complex = complex || angles || (shape.size() == 7 && drop_parts(shape));
    if (shape.size() != 6 || shape[4] != 2 || shape[5] != 2 || stored.data_bytes() == 0) {
      refuse_shape(key, stored.shape,
                   shape.size() == 6 && shape[5] == 4
                       ? "that is a ButterflyBase4's, which papilio does not run"
                       : "a twiddle has (stacks, blocks, log2 n, n/2, 2, 2)");
    }
    count_scalars("a twiddle", shape, complex);
  }

  io::Shape shape;
  bool complex;
  bool angles;  ///< ButterflyUnitary's four in place of each matrix.
};

io::Shape stored_bias_shape(const std::string& key, const io::StoredArray& stored, bool complex) {
  io::Shape shape = stored.shape;
  if (complex != (stored.is_complex() || (complex && shape.size() > 1 && drop_parts(shape)))) {
    throw InvalidArgument("the twiddle and the bias must both be real or both be complex");
  }
  if (shape.size() != 1 && shape.size() != 2) {
    refuse_shape(key, stored.shape, "a bias has (out_size,) or (groups, out_size)");
  }
  return shape;
}

std::optional<std::size_t> permutation_length(const io::TensorFile& file, const std::string& key) {
  if (key.empty()) return std::nullopt;
  const io::StoredArray stored = file.stored(key);
  if (stored.kind != io::Kind::signed_integer && stored.kind != io::Kind::unsigned_integer) {
    throw InvalidArgument(fmt::format("{:?} must hold integers", key));
  }
  if (stored.shape.size() != 1) refuse_shape(key, stored.shape, "a permutation has one axis");
  return stored.shape.front();
}

std::vector<std::size_t> read_permutation(io::TensorFile& file, const std::string& key) {
  if (key.empty()) return {};
  const std::vector<double> indices = file.read(key);
  for (const double index : indices) {
    if (index >= 0 && index < static_cast<double>(indices.size())) continue;
    throw InvalidArgument(
        fmt::format("{:?} holds {}, which is not from 0 to {}", key, index, indices.size() - 1));
  }
  return {indices.begin(), indices.end()};
}

std::vector<double> matrices_of_angles(const Butterfly& layer, const std::vector<double>& angles) {
  std::size_t next = 0;
  const auto matrix_at = [&](const Site&) {
    const double phi = angles[next++];
    const Complex alpha = std::polar(1.0, angles[next++]);
    const Complex psi = std::polar(1.0, angles[next++]);
    const Complex chi = std::polar(1.0, angles[next++]);
    return unitary_matrix(alpha, psi * std::cos(phi), chi * std::sin(phi));
  };
  return tabulate(layer, matrix_at).twiddle;
}

/// Every size is settled and checked before any tensor is read.
Factors load(const std::filesystem::path& path, const LoadOptions& options) {
  io::TensorFile file(path, "twiddle");
  const std::optional<Butterfly> recorded = recorded_settings(file.metadata());
  const StateKeys keys = find_keys(file.names(), options.name);
  const io::StoredArray twiddle = file.stored(keys.twiddle);
  const TwiddleForm form(keys.twiddle, twiddle);
  StateShapes shapes{.twiddle = form.shape,
                     .complex = form.complex,
                     .input_permutation = permutation_length(file, keys.input_permutation),
                     .output_permutation = permutation_length(file, keys.output_permutation)};
  if (!keys.bias.empty())
    shapes.bias = stored_bias_shape(keys.bias, file.stored(keys.bias), form.complex);

  Butterfly layer = reconcile(recorded, shapes, options);
  layer.input_permutation = read_permutation(file, keys.input_permutation);
  layer.output_permutation = read_permutation(file, keys.output_permutation);
  if (recorded) {
    check_record(file.metadata(), layer);
  } else {
    layer.scalar = twiddle.precision(Scalar::f32);
  }

  Factors factors{std::move(layer), file.read(keys.twiddle)};
  if (form.angles) factors.twiddle = matrices_of_angles(factors.layer, factors.twiddle);
  if (factors.layer.bias) factors.bias = file.read(keys.bias);
  checked_geometry(factors);  // For a permutation that repeats an index.
  return factors;
}

}  // namespace
}  // namespace detail

Factors load_factors(const std::filesystem::path& path, const LoadOptions& options) {
  return io::about(path.string(), [&] { return detail::load(path, options); });
}

}  // namespace papilio
