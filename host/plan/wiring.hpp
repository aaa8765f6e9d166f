#pragma once

#include <vector>

#include "plan/network.hpp"
#include "plan/style.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

/// Consecutive stages of a layer that make one pass.
struct Segment {
  Sweep sweep;
  std::size_t first = 0;  ///< In the order of time.
  std::size_t stages = 0;
  std::size_t weights_start = 0;  ///< The scalar from which its matrices are counted.
};

/// Turns a layer's stages into sweeps. Their axis has the pieces of the width, lowest first, and
/// then the stacks and the groups as two more.
class Wiring {
 public:
  /// With `adjoint`, it wires the layer's adjoint: the same stages from the last to the first.
  Wiring(const Network& network, Sizes pieces, const Style& style, bool adjoint = false);

  /// The stages from `first` to before `last`, which both begin a piece, between full-width arrays.
  [[nodiscard]] std::vector<Segment> segments(std::size_t first, std::size_t last) const;

  /// A full-width port of a sweep, moved to one of the layer's own arrays.
  [[nodiscard]] Port at_input(const Sweep& sweep) const;
  [[nodiscard]] Port at_output(const Sweep& sweep) const;

 private:
  [[nodiscard]] Sweep empty_sweep(std::size_t piece) const;
  [[nodiscard]] Port at_end(const Sweep& sweep, std::size_t size, bool is_real,
                            std::size_t stack_weight, Sizes positions) const;
  [[nodiscard]] Segment segment_at(std::size_t first) const;
  [[nodiscard]] bool has_room(const Segment& earlier, const Segment& later) const;
  void add_turns(Segment& segment) const;
  [[nodiscard]] Action action(const Segment& segment, std::size_t stage, std::size_t digit) const;
  [[nodiscard]] bool increases(std::size_t stage) const;
  /// Between the values that a stage pairs.
  [[nodiscard]] std::size_t distance(std::size_t stage) const;

  const Network& network_;
  Sizes pieces_;
  const Style& style_;
  bool transposed_;
  bool conjugated_;
};

/// The cheapest pieces for a layer's width.
Sizes choose_pieces(const Network& network, const Style& style);

}  // namespace papilio::detail
