#pragma once

#include "fit/target.hpp"

namespace papilio::detail::fitting {

/// An FFT, a diagonal and the inverse FFT, in two blocks, with each stack's diagonal chosen by
/// least squares. `layer` gives the sizes.
[[nodiscard]] Factors fit_circulant(const Target& target, Butterfly layer);

}  // namespace papilio::detail::fitting
