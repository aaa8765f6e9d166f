// The real part of a complex butterfly is a real network whose nodes hold two numbers each. That
// network has a closed form too, but in arbitrary coordinates at every node, which complex_frames()
// then puts right. Here a Complex is just such a pair of numbers.

#include <array>
#include <cmath>
#include <numeric>

#include "fit/eigenvectors.hpp"
#include "fit/frames.hpp"
#include "fit/merge.hpp"

namespace papilio::detail::fitting {
namespace {

Vector4 join(Complex first, Complex second) {
  return {first.real(), first.imag(), second.real(), second.imag()};
}

/// The plane in which the rows of a node's slice most nearly lie.
struct Node {
  struct Gram {
    Matrix4 sums{};

    void add(Complex first, Complex second) {
      const Vector4 row = join(first, second);
      for (std::size_t i = 0; i < 4; ++i) {
        for (std::size_t j = 0; j < 4; ++j) sums[i][j] += row[i] * row[j];
      }
    }
  };

  Node(const Gram& gram, std::size_t /*side*/) {
    const std::array<Eigenpair, 4> pairs = eigenvectors(gram.sums);
    std::ranges::transform(pairs, axes.begin(), &Eigenpair::vector);
    if (pairs[0].value > 0) thickness = std::sqrt(pairs[1].value / pairs[0].value);
  }

  Complex project(Complex first, Complex second, double& lost) const {
    const Vector4 row = join(first, second);
    const auto along = [&](const Vector4& axis) {
      return std::inner_product(row.begin(), row.end(), axis.begin(), 0.0);
    };
    lost += std::norm(Complex(along(axes[2]), along(axes[3])));
    return {along(axes[0]), along(axes[1])};
  }

  [[nodiscard]] PlaneNode without(double noise) const {
    const bool flat = thickness <= noise;
    const auto column = [&](std::size_t i) { return Complex(axes[0][i], flat ? 0 : axes[1][i]); };
    return {.edges = {PlaneMap::from_columns(column(0), column(1)),
                      PlaneMap::from_columns(column(2), column(3))},
            .thickness = flat ? 0 : thickness};
  }

  Matrix4 axes{};  ///< The first two span the plane.
  double thickness = 0;
};

/// The complex t for which after * t * before is nearest to `wanted`.
Complex least_squares(const PlaneMap& after, const PlaneMap& before, const PlaneMap& wanted) {
  const PlaneMap real = after * before;
  const PlaneMap imaginary = after * PlaneMap{Complex(0, 1)} * before;
  const double overlap = dot(real, imaginary);
  const double determinant = dot(real, real) * dot(imaginary, imaginary) - overlap * overlap;
  if (determinant <= 0) return dot(real, wanted) / dot(real, real);  // Between two real nodes.
  return Complex(dot(imaginary, imaginary) * dot(real, wanted) - overlap * dot(imaginary, wanted),
                 dot(real, real) * dot(imaginary, wanted) - overlap * dot(real, wanted)) /
         determinant;
}

/// Multiplies the second of two numbers by `factor`.
PlaneMap squeeze(double factor) { return PlaneMap::from_columns(1, Complex(0, factor)); }

std::vector<Complex> twiddle_of(std::span<const PlaneNode> nodes, const Block& block) {
  const std::vector<PlaneMap> frames = complex_frames(nodes, block);
  std::vector<Complex> twiddle(2 * block.nodes());
  for (std::size_t node = 0; node < block.nodes(); ++node) {
    // An error in a node's second number costs the matrix only so much.
    const PlaneMap cost = squeeze(nodes[node].thickness);
    for (const std::size_t column : {0, 1}) {
      const bool from_real =
          !block.has_children(node) || nodes[block.child(node, column)].thickness == 0;
      const PlaneMap before = from_real ? squeeze(0) : frames[block.child(node, column)];
      twiddle[block.offset(node) + column] =
          least_squares(cost * frames[node].inverse(), before, cost * nodes[node].edges[column]);
    }
  }
  return twiddle;
}

}  // namespace

std::optional<std::vector<Complex>> fit_real_part(Slab& slab, const Block& block, double& lost,
                                                  double limit) {
  double energy = 0;
  for (const Complex value : slab.values) energy += std::norm(value);
  const double lost_before = lost;
  const auto merged = merge<Node>(slab, block, lost, limit);
  if (!merged) return std::nullopt;

  // What no plane explains is the measure of the noise, which also thickens the nodes of rank one.
  const double unexplained = energy > 0 ? std::sqrt((lost - lost_before) / energy) : 0;
  const double noise = std::max(2 * unexplained, least_thickness);
  std::vector<PlaneNode> nodes;
  nodes.reserve(block.nodes());
  for (const Node& node : *merged) nodes.push_back(node.without(noise));

  // An output's slice is one row, so its node has rank one and its factor is real.
  const std::span<PlaneNode> outputs = std::span(nodes).last(block.width);
  for (std::size_t row = 0; row < slab.rows; ++row) {
    for (PlaneMap& edge : outputs[row].edges) edge = PlaneMap{slab.row(row)[0].real()} * edge;
  }
  return twiddle_of(nodes, block);
}

}  // namespace papilio::detail::fitting
