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

/// Transposed sweeps have each twiddle after its DFT, where it costs more. This makes ordinary FFTs
/// of them, with their pieces and digits in the order that they have.
void put_twiddles_first(std::vector<Leg>& legs);
/// The same for one sweep, unless it has twiddles that reach into other pieces or it convolves.
void put_own_twiddles_first(Sweep& sweep);

}  // namespace papilio::detail
