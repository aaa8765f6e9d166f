// Carrying one node's frame along a spanning tree makes every edge of the tree the identity. Each
// other edge is then a complex multiplication seen in that one frame, so together they tell how to
// correct it.

#include "fit/frames.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

namespace papilio::detail::fitting {
namespace {

/// An edge of the block, in either direction.
struct Link {
  double strength;  ///< How far it is from singular, and so how well it carries a frame.
  std::size_t from;
  std::size_t to;
  PlaneMap map;

  bool operator<(const Link& other) const { return strength < other.strength; }
};

/// The sum of the edges' traceless parts. In the right frame, all are multiples of i.
class Rotation {
 public:
  void add(const PlaneMap& edge, double weight) {
    const double turn = edge.linear.imag();
    // A negative multiple must not cancel a positive one.
    turn_ += weight * turn * turn;
    mirrored_ += weight * turn * edge.mirrored;
  }

  /// The map that makes the sum a multiple of i. If no edge turns, every frame is as good.
  [[nodiscard]] PlaneMap correction() const {
    const double discriminant = turn_ * turn_ - std::norm(mirrored_);
    if (!std::isnormal(discriminant) || discriminant < 0) return {};
    return PlaneMap{1, mirrored_ / Complex(0, turn_ + std::sqrt(discriminant))}.normalised();
  }

 private:
  double turn_ = 0;
  Complex mirrored_;
};

class FrameFinder {
 public:
  FrameFinder(std::span<const PlaneNode> nodes, const Block& block)
      : nodes_(nodes), block_(block), frames_(nodes.size()), placed_(nodes.size()) {}

  std::vector<PlaneMap> find() && {
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      if (!placed_[node]) frame_component(node);
    }
    return std::move(frames_);
  }

 private:
  /// Grows the tree by the strongest link first. Separate components are free to differ.
  void frame_component(std::size_t root) {
    std::vector<std::size_t> members{root};
    Rotation rotation;
    place(root, {});
    while (!frontier_.empty()) {
      const Link link = frontier_.top();
      frontier_.pop();
      const PlaneMap carried = (frames_[link.from] * link.map.inverse()).normalised();
      if (placed_[link.to]) {
        rotation.add(frames_[link.to] * carried.inverse(), link.strength * link.strength);
      } else {
        place(link.to, carried);
        members.push_back(link.to);
      }
    }
    const PlaneMap correction = rotation.correction();
    for (const std::size_t member : members) frames_[member] = correction * frames_[member];
  }

  void place(std::size_t node, const PlaneMap& frame) {
    frames_[node] = frame;
    placed_[node] = true;
    for (const std::size_t side : {0, 1}) {
      if (block_.has_children(node)) offer(node, side);
      if (block_.has_parents(node)) {
        const std::size_t above = node + block_.width;
        offer(block_.pair(above)[side], block_.side(above));
      }
    }
  }

  /// Adds an edge to the frontier, if it leads to a node without a frame.
  void offer(std::size_t parent, std::size_t column) {
    const std::size_t child = block_.child(parent, column);
    const PlaneMap& edge = nodes_[parent].edges[column];
    const double strength =
        std::min(nodes_[parent].thickness * edge.least_singular_value(), nodes_[child].thickness);
    if (strength <= least_thickness) return;
    if (!placed_[parent]) frontier_.push({strength, child, parent, edge});
    if (!placed_[child]) frontier_.push({strength, parent, child, edge.inverse()});
  }

  std::span<const PlaneNode> nodes_;
  Block block_;
  std::vector<PlaneMap> frames_;
  std::vector<bool> placed_;
  std::priority_queue<Link> frontier_;
};

}  // namespace

std::vector<PlaneMap> complex_frames(std::span<const PlaneNode> nodes, const Block& block) {
  return FrameFinder(nodes, block).find();
}

}  // namespace papilio::detail::fitting
