#include "cli/butterfly_layer.hpp"

#include <utility>

#include <fmt/format.h>
#include <papilio/error.hpp>

#include "cli/files.hpp"

namespace papilio::tools {
namespace {

/// Gives a real layer imaginary parts of zero.
void make_complex(Factors& factors) {
  if (factors.layer.complex) return;
  factors.layer.complex = true;
  for (std::vector<double>* values : {&factors.twiddle, &factors.bias}) {
    std::vector<double> parts(2 * values->size());
    for (std::size_t i = 0; i < values->size(); ++i) parts[2 * i] = (*values)[i];
    *values = std::move(parts);
  }
}

void add_bias(Factors& factors, NpyReader& bias) {
  Butterfly& layer = factors.layer;
  if (layer.bias) throw InvalidArgument("the weights have a bias already; leave out --bias");
  if (bias.shape() != bias_shape(layer)) {
    throw InvalidArgument(fmt::format("{} has the shape {}, but the bias of this layer has {}",
                                      bias.name(), to_tuple(bias.shape()),
                                      to_tuple(bias_shape(layer))));
  }
  if (bias.is_complex()) make_complex(factors);
  const Array values = bias.read({Scalar::f64, layer.complex});
  const std::span scalars = values.bytes.as<const double>();
  factors.bias.assign(scalars.begin(), scalars.end());
  layer.bias = true;
}

std::vector<std::size_t> inverse(const std::vector<std::size_t>& permutation) {
  std::vector<std::size_t> result(permutation.size());
  for (std::size_t j = 0; j < result.size(); ++j) result[permutation[j]] = j;
  return result;
}

/// In the transpose of a product, the permutations change sides.
void transpose(Butterfly& layer) {
  layer.transpose = !layer.transpose;
  if (layer.input_permutation.empty() && layer.output_permutation.empty()) return;
  if (layer.bias || layer.out_size != layer.in_size) {
    throw InvalidArgument(
        "with a permutation, --transpose needs a square layer without a bias; grad_input is the "
        "adjoint of any layer");
  }
  layer.input_permutation =
      inverse(std::exchange(layer.output_permutation, inverse(layer.input_permutation)));
}

void take_input(Factors& factors, const NpyReader& input, std::size_t axis) {
  Butterfly& layer = factors.layer;
  const Shape& shape = input.shape();
  if (layer.groups > 1 && (axis == 0 || shape[axis - 1] != layer.groups)) {
    throw InvalidArgument(fmt::format(
        "{} has the shape {}, but the layer's {} groups need an axis of that length before axis {}",
        input.name(), to_tuple(shape), layer.groups, axis));
  }
  layer.columns = strides_of(shape)[axis];
  layer.batch = product(shape) / (layer.groups * layer.in_size * layer.columns);

  if (input.is_complex()) {
    if (layer.real_input) {
      throw InvalidArgument(
          fmt::format("{} is complex, but the layer takes real input", input.name()));
    }
    make_complex(factors);
  }
  layer.real_input = layer.complex && !input.is_complex();
}

}  // namespace

AppliedLayer layer_for(const ButterflyOptions& options, const NpyReader& input) {
  const std::size_t axis = checked_axis(input, options.axis, "--axis");
  std::optional<NpyReader> bias(options.bias);
  LoadOptions load = options.load;
  load.in_size = input.shape()[axis];
  if (bias && !load.out_size) load.out_size = bias->shape().back();

  Factors factors = load_factors(options.weights, load);
  if (bias) add_bias(factors, *bias);
  take_input(factors, input, axis);
  Butterfly& layer = factors.layer;
  if (options.transpose) transpose(layer);
  layer.conjugate = layer.complex && layer.conjugate != options.conjugate;
  layer.real_output = layer.complex && (layer.real_output || options.real_output);

  Shape output_shape = input.shape();
  output_shape[axis] = layer.out_size.value_or(layer.in_size);
  return {std::move(factors), output_shape};
}

}  // namespace papilio::tools
