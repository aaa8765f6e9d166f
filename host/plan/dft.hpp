#pragma once

#include <cstddef>
#include <vector>

#include "plan/cut.hpp"
#include "plan/style.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

/// The passes of a transform along one axis.
struct Course {
  std::vector<Leg> legs;
  long double gain = 1;  ///< What its result still has to be multiplied by.
  bool needs_range =
      false;  ///< Its arrays between passes may be far larger or smaller than its ends.

  [[nodiscard]] Sweep& first() { return legs.front().front(); }
  [[nodiscard]] Sweep& last() { return legs.back().back(); }

  /// Reads or writes a real array through `view`, one element to a value or, if `paired`, two.
  void load_real(const View& view, bool paired);
  void store_real(const View& view, bool paired);
};

/// A complex DFT of any length.
Course complex_dft(std::size_t axis, std::size_t length, const Cut& cut, const Style& style);

/// Of real data. If it is even or odd, only the real or the imaginary parts of its bins are right.
enum class Symmetry { none, even_or_odd };

/// A DFT of real data, for a course that runs in `direction`: the inverse is the forward course
/// transposed. It yields one of each two conjugate bins, and `bins` is how to find the other.
struct RealDft {
  Course course;
  View bins;
};
RealDft real_dft(std::size_t axis, std::size_t length, const Cut& cut, Direction direction,
                 const Style& style, Symmetry symmetry = Symmetry::none);

}  // namespace papilio::detail
