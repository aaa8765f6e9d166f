#pragma once

// A Monarch layer and its gradients on the host, term by term from the definition.

#include <cstddef>

#include <papilio/monarch.hpp>

#include "reference/reference.hpp"

namespace papilio::reference {

template <typename Real>
struct Monarch {
  std::size_t in_size = 0;
  std::size_t out_size = 0;
  MonarchShapes shapes{};
  Signal<Real> first{};
  Signal<Real> second{};
  Signal<Real> bias{};  ///< Empty, or out_size values.
};

/// Those of Re sum(conj(grad_output) * output), in PyTorch's convention.
template <typename Real>
struct MonarchGradients {
  Signal<Real> input, first, second, bias;
};

/// Maps each row of in_size values to a row of out_size.
template <typename Real>
[[nodiscard]] Signal<Real> monarch(const Monarch<Real>& layer, const Signal<Real>& rows);

template <typename Real>
[[nodiscard]] MonarchGradients<Real> monarch_gradients(const Monarch<Real>& layer,
                                                       const Signal<Real>& rows,
                                                       const Signal<Real>& grad_output);

/// The relative error that papilio promises on random values, where the sums that lead to a result
/// have `terms` terms in all.
[[nodiscard]] double monarch_error_bound(Scalar scalar, std::size_t terms);

}  // namespace papilio::reference
