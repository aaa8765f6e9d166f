#include <array>
#include <cmath>

#include "fit/merge.hpp"

namespace papilio::detail::fitting {
namespace {

/// A node's two weights: the unit vector of which the rows of its slice are most nearly multiples.
struct Node {
  struct Gram {
    std::array<double, 2> squares{};
    Complex cross;

    void add(Complex first, Complex second) {
      squares[0] += std::norm(first);
      squares[1] += std::norm(second);
      cross += std::conj(first) * second;
    }
  };

  Node(const Gram& gram, std::size_t side) {
    // The leading eigenvector, in whichever of its two forms does not cancel.
    const double gap = (gram.squares[0] - gram.squares[1]) / 2;
    const double larger = std::abs(gap) + std::hypot(gap, std::abs(gram.cross));
    if (larger == 0) {
      weights[side] = 1;  // Any will do, and the identity lets gradients through.
      return;
    }
    const Complex ratio = gram.cross / larger;
    const double scale = 1 / std::sqrt(1 + std::norm(ratio));
    weights = gap >= 0 ? std::array<Complex, 2>{scale, ratio * scale}
                       : std::array<Complex, 2>{std::conj(ratio) * scale, scale};
  }

  Complex project(Complex first, Complex second, double& lost) const {
    lost += std::norm(first * weights[1] - second * weights[0]);
    return first * std::conj(weights[0]) + second * std::conj(weights[1]);
  }

  std::array<Complex, 2> weights{};
};

}  // namespace

std::optional<std::vector<Complex>> fit_butterfly(Slab& slab, const Block& block, double& lost,
                                                  double limit) {
  auto nodes = merge<Node>(slab, block, lost, limit);
  if (!nodes) return std::nullopt;
  const std::span<Node> outputs = std::span(*nodes).last(block.width);
  for (std::size_t row = 0; row < slab.rows; ++row) {
    for (Complex& weight : outputs[row].weights) weight *= slab.row(row)[0];
  }
  std::vector<Complex> twiddle(2 * block.nodes());
  for (std::size_t node = 0; node < block.nodes(); ++node) {
    std::ranges::copy((*nodes)[node].weights, &twiddle[block.offset(node)]);
  }
  return twiddle;
}

}  // namespace papilio::detail::fitting
