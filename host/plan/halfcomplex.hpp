#pragma once

#include "plan/dft.hpp"

namespace papilio::detail {

/// Completes a real DFT, of which `course` has the leg for the first of `pieces`.
///
/// After each leg but the last, the data is a row for each bin of the pieces that are done. Half of
/// the bins stand for all, and each has its real and its imaginary parts in rows of their own, so
/// that the array is no larger than the data and every leg but the last can work in place.
void add_real_pieces(Course& course, const Sizes& pieces, Symmetry symmetry, const Style& style);

}  // namespace papilio::detail
