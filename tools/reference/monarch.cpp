#include "reference/monarch.hpp"

#include <array>
#include <cmath>

namespace papilio::reference {
namespace {

/// The weights of one factor, and the positions in a row that each joins.
struct Wiring {
  BlockShape shape;
  bool interleaved;  ///< A block's values lie as far apart as there are blocks, not side by side.
  std::size_t in_size;
  std::size_t out_size;

  /// Calls visit(weight, source, target) for every term of `batch` rows. Positions past the end of
  /// a row are padding or discarded outputs, and have none.
  template <typename Visit>
  void each_term(std::size_t batch, const Visit& visit) const {
    const auto [blocks, rows, columns] = shape;
    for (std::size_t line = 0; line < batch * blocks * rows; ++line) {
      const std::size_t b = line / (blocks * rows);
      const std::size_t block = line / rows % blocks;
      const std::size_t row = line % rows;
      const std::size_t target = interleaved ? row * blocks + block : block * rows + row;
      for (std::size_t column = 0; column < columns && target < out_size; ++column) {
        const std::size_t source = interleaved ? column * blocks + block : block * columns + column;
        if (source >= in_size) break;
        visit((block * rows + row) * columns + column, b * in_size + source, b * out_size + target);
      }
    }
  }
};

template <typename Real>
std::array<Wiring, 2> wirings_of(const Monarch<Real>& layer) {
  const std::size_t middle = layer.shapes.first.blocks * layer.shapes.first.rows;
  return {Wiring{layer.shapes.first, false, layer.in_size, middle},
          Wiring{layer.shapes.second, true, middle, layer.out_size}};
}

template <typename Real>
Signal<Real> apply(const Wiring& wiring, const Signal<Real>& weights, const Signal<Real>& in) {
  const std::size_t batch = in.size() / wiring.in_size;
  Signal<Real> out(batch * wiring.out_size);
  wiring.each_term(batch, [&](std::size_t weight, std::size_t source, std::size_t target) {
    out[target] += weights[weight] * in[source];
  });
  return out;
}

/// Returns the gradient of the factor's input.
template <typename Real>
Signal<Real> differentiate(const Wiring& wiring, const Signal<Real>& weights,
                           const Signal<Real>& in, const Signal<Real>& grad_out,
                           Signal<Real>& grad_weights) {
  Signal<Real> grad_in(in.size());
  grad_weights.resize(weights.size());
  wiring.each_term(in.size() / wiring.in_size,
                   [&](std::size_t weight, std::size_t source, std::size_t target) {
                     grad_in[source] += conj(weights[weight]) * grad_out[target];
                     grad_weights[weight] += grad_out[target] * conj(in[source]);
                   });
  return grad_in;
}

}  // namespace

template <typename Real>
Signal<Real> monarch(const Monarch<Real>& layer, const Signal<Real>& rows) {
  const auto [first, second] = wirings_of(layer);
  Signal<Real> out = apply(second, layer.second, apply(first, layer.first, rows));
  if (layer.bias.empty()) return out;
  for (std::size_t i = 0; i < out.size(); ++i) out[i] += layer.bias[i % layer.out_size];
  return out;
}

template <typename Real>
MonarchGradients<Real> monarch_gradients(const Monarch<Real>& layer, const Signal<Real>& rows,
                                         const Signal<Real>& grad_output) {
  const auto [first, second] = wirings_of(layer);
  MonarchGradients<Real> gradients;
  const Signal<Real> middle = apply(first, layer.first, rows);
  const auto grad_middle =
      differentiate(second, layer.second, middle, grad_output, gradients.second);
  gradients.input = differentiate(first, layer.first, rows, grad_middle, gradients.first);
  gradients.bias.resize(layer.out_size);
  for (std::size_t i = 0; i < grad_output.size(); ++i)
    gradients.bias[i % layer.out_size] += grad_output[i];
  return gradients;
}

double monarch_error_bound(Scalar scalar, std::size_t terms) {
  const double roundoff = scalar == Scalar::f64 ? unit_roundoff<double> : unit_roundoff<float>;
  return roundoff * (2 + std::sqrt(static_cast<double>(terms)));
}

template Signal<double> monarch(const Monarch<double>&, const Signal<double>&);
template Signal<long double> monarch(const Monarch<long double>&, const Signal<long double>&);
template MonarchGradients<double> monarch_gradients(const Monarch<double>&, const Signal<double>&,
                                                    const Signal<double>&);
template MonarchGradients<long double> monarch_gradients(const Monarch<long double>&,
                                                         const Signal<long double>&,
                                                         const Signal<long double>&);

}  // namespace papilio::reference
