#pragma once

// Convolution on the host.

#include <cstddef>

#include <papilio/convolution.hpp>

#include "reference/reference.hpp"

namespace papilio::reference {

[[nodiscard]] Shape convolved_shape(const Convolution& problem);

/// Term by term from the definition.
template <typename Real>
[[nodiscard]] Signal<Real> convolve_directly(const Convolution& problem, const Signal<Real>& signal,
                                             const Signal<Real>& taps);

/// Directly where that is quick, and otherwise through the DFT.
template <typename Real>
[[nodiscard]] Signal<Real> convolve(const Convolution& problem, const Signal<Real>& signal,
                                    const Signal<Real>& taps);

/// The relative error that papilio promises on random values: twice that of a DFT of the length
/// that the convolution spans.
[[nodiscard]] double error_bound(const Convolution& problem, std::size_t passes = 1);

}  // namespace papilio::reference
