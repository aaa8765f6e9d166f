#include "plan/wiring.hpp"

#include <algorithm>
#include <utility>

#include "plan/cut.hpp"

namespace papilio::detail {
namespace {

/// Which of the digits with these rising weights `weight` lies in.
std::size_t digit_at(const Sizes& weights, std::size_t weight) {
  return static_cast<std::size_t>(std::ranges::upper_bound(weights, weight) - weights.begin()) - 1;
}

}  // namespace

Wiring::Wiring(const Network& network, Sizes pieces, const Style& style, bool adjoint)
    : network_(network),
      pieces_(std::move(pieces)),
      style_(style),
      transposed_(network.layer.transpose != adjoint),
      conjugated_(network.layer.conjugate != adjoint) {
  pieces_.insert(pieces_.end(), {network.stacks, network.layer.groups});
}

std::vector<Segment> Wiring::segments(std::size_t first, std::size_t last) const {
  std::vector<Segment> found;
  while (first < last) {
    const Segment next = segment_at(first);
    // A block starts on the piece where the one before it ended, and so can share its pass.
    if (!found.empty() && has_room(found.back(), next)) {
      found.back().stages += next.stages;
    } else {
      found.push_back(next);
    }
    first += next.stages;
  }
  for (Segment& segment : found) add_turns(segment);
  return found;
}

Port Wiring::at_input(const Sweep& sweep) const {
  const Butterfly& layer = network_.layer;
  // Every stack reads the same row.
  return at_end(sweep, layer.in_size, layer.real_input, 0, layer.input_permutation);
}

Port Wiring::at_output(const Sweep& sweep) const {
  const Sizes& gather = network_.layer.output_permutation;
  Sizes scatter(gather.size());
  for (std::size_t j = 0; j < gather.size(); ++j) scatter[gather[j]] = j;
  return at_end(sweep, network_.outputs, network_.layer.real_output, network_.width,
                std::move(scatter));
}

Sweep Wiring::empty_sweep(std::size_t piece) const {
  Sizes radices = choose_radices(pieces_[piece], style_.max_radix);
  // The lowest digit is a work-item's own run: short suits a GPU, unless it can be one vector.
  if (style_.cpu || style_.walks) std::ranges::reverse(radices);
  const Port port = plain_port(style_.value.complex, pieces_, piece, rising_weights(radices),
                               rising_weights(pieces_));
  return {1, pieces_, piece, radices, port, {}, port};
}

Port Wiring::at_end(const Sweep& sweep, std::size_t size, bool is_real, std::size_t stack_weight,
                    Sizes positions) const {
  Port port = empty_sweep(sweep.piece).source;
  port.complex = port.complex && !is_real;
  port.extent = network_.layer.groups * size;
  port.limit = size;
  if (network_.stacks > 1) port.pieces.rbegin()[1] = stack_weight;
  port.viewed_pieces = port.pieces;
  port.viewed_pieces.back() = 0;
  if (network_.layer.groups > 1) port.pieces.back() = size;
  if (positions.empty()) return port;

  port.view = {.kind = View::listed,
               .extent = size,
               .list = std::make_shared<const Sizes>(std::move(positions))};
  if (!reaches_beyond_tile(sweep, port)) port.count = size;
  return port;
}

Segment Wiring::segment_at(std::size_t first) const {
  const std::size_t piece = digit_at(rising_weights(pieces_), distance(first));
  return {empty_sweep(piece), first, bits(pieces_[piece])};
}

bool Wiring::has_room(const Segment& earlier, const Segment& later) const {
  const std::size_t stages = earlier.stages + later.stages;
  if (earlier.sweep.piece != later.sweep.piece || stages > style_.max_stages) return false;
  const std::size_t arrays = stages / later.stages * later.sweep.radices.size() + 1;
  const std::size_t array_bytes =
      product(later.sweep.radices) * style_.lanes * style_.value.bytes();
  return !style_.walks || arrays * array_bytes <= style_.capacity_bytes;
}

void Wiring::add_turns(Segment& segment) const {
  const std::size_t last = segment.first + segment.stages;
  segment.weights_start =
      (transposed_ ? network_.stages() - last : segment.first) * network_.stage_scalars();
  Sweep& sweep = segment.sweep;
  for (std::size_t stage = segment.first; stage < last;) {
    const std::size_t digit = digit_at(position(sweep, sweep.source).digits, distance(stage));
    // A backward round takes one step, whose activations it has loaded.
    if (sweep.turns.empty() || sweep.turns.back().digit != digit || style_.walks)
      sweep.turns.push_back({digit});
    sweep.end_with(action(segment, stage, digit));
    stage += bits(sweep.radices[digit]);
  }
}

Action Wiring::action(const Segment& segment, std::size_t stage, std::size_t digit) const {
  // A pair's number is the position of either of its values, less the bit in which they differ.
  Form matrix = position(segment.sweep, segment.sweep.source);
  const std::size_t below = std::exchange(matrix.digits[digit], 0);
  for (Sizes* weights : {&matrix.digits, &matrix.pieces}) {
    for (std::size_t& weight : *weights) weight /= weight > below ? 2 : 1;
  }
  for (std::size_t* weight : {&matrix.pieces.rbegin()[1], &matrix.pieces.back()})
    *weight *= network_.stages();

  const std::size_t pairs = network_.width / 2;
  const std::size_t earlier = stage - segment.first;
  return {Pairs{.learned_parts = network_.parts(),
                .increasing = increases(stage),
                .transposed = transposed_,
                .conjugated = conjugated_,
                .first_matrix = (transposed_ ? segment.stages - 1 - earlier : earlier) * pairs,
                .pair_stride = below,
                .stage_stride = pairs},
          matrix};
}

bool Wiring::increases(std::size_t stage) const {
  const std::size_t stored = transposed_ ? network_.stages() - 1 - stage : stage;
  const bool is_even_block = stored / network_.block_stages() % 2 == 0;
  return ((network_.layer.stride == Stride::increasing) == is_even_block) != transposed_;
}

std::size_t Wiring::distance(std::size_t stage) const {
  const std::size_t k = stage % network_.block_stages();
  return increases(stage) ? std::size_t{1} << k : network_.width >> (k + 1);
}

Sizes choose_pieces(const Network& network, const Style& style) {
  const Line line{
      .length = network.width, .inner = network.layer.columns, .reverses = false, .learned = true};
  return choose_cuts({line}, product(network.between().shape), style).front().pieces;
}

}  // namespace papilio::detail
