#pragma once

#include <cstddef>

#include "plan/style.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

/// The sweep over one piece of a complex FFT, decimated in time. The first piece's sweep also
/// reverses the order of the pieces, so that the later ones work in place. `dear` is as for
/// Style::radices.
Sweep cooley_tukey(std::size_t axis, const Sizes& pieces, std::size_t piece, bool dear,
                   const Style& style);

}  // namespace papilio::detail
