#include <algorithm>
#include <bit>

#include <papilio/error.hpp>

#include "plan/check_range.hpp"
#include "plan/cut.hpp"
#include "plan/planner.hpp"
#include "plan/route.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t max_width = std::size_t{1} << 24;
constexpr std::size_t max_outputs = std::size_t{1} << 28;
constexpr std::size_t max_blocks = 64;

std::size_t bits(std::size_t power_of_two) {
  return static_cast<std::size_t>(std::countr_zero(power_of_two));
}

/// The sizes that follow from a layer's settings.
struct Network {
  explicit Network(const Butterfly& layer) : outputs(layer.out_size.value_or(layer.in_size)) {
    check_range("in_size", layer.in_size, 2, max_width);
    check_range("out_size", outputs, 1, max_outputs);
    check_range("blocks", layer.blocks, 1, max_blocks);
    width = layer.width.value_or(std::bit_ceil(layer.in_size));
    stacks = ceil_div(outputs, width);
    stack_matrices = layer.blocks * bits(width) * width / 2;
  }

  std::size_t outputs;
  std::size_t width = 0;
  std::size_t stacks = 0;
  std::size_t stack_matrices = 0;
};

/// Lists a layer's sweeps, and the order in which they read its matrices. The row's axis has the
/// pieces of the width, lowest first, and then the stacks as one more piece.
class Wiring {
 public:
  Wiring(const Network& network, Sizes pieces, const Style& style)
      : network_(network), pieces_(std::move(pieces)), style_(style) {
    pieces_.push_back(network.stacks);
  }

  void add_block(bool increasing) {
    const std::size_t count = pieces_.size() - 1;
    for (std::size_t i = 0; i < count; ++i) {
      Sweep& sweep = sweep_of(increasing ? i : count - 1 - i);
      const std::size_t digits = sweep.radices.size();
      for (std::size_t j = 0; j < digits; ++j) {
        add_stages(sweep, increasing ? j : digits - 1 - j, increasing);
      }
    }
  }

  std::vector<Leg> legs;
  std::vector<PackedStage> stages;

 private:
  /// A block starts on the piece where the one before it ended, and so shares its pass.
  Sweep& sweep_of(std::size_t piece) {
    if (legs.empty() || legs.back().back().piece != piece) {
      Sizes radices = choose_radices(pieces_[piece], style_.max_radix);
      // The lowest digit is a work-item's own run: short suits a GPU, and a whole vector a CPU.
      if (style_.cpu) std::ranges::reverse(radices);
      const Port port = plain_port(style_.value.complex, pieces_, piece, rising_weights(radices),
                                   rising_weights(pieces_));
      legs.push_back({{1, pieces_, piece, radices, port, {}, port}});
    }
    return legs.back().back();
  }

  void add_stages(Sweep& sweep, std::size_t digit, bool increasing) {
    const std::size_t radix = sweep.radices[digit];
    const std::size_t below = sweep.source.pieces[sweep.piece] * sweep.source.digits[digit];
    // Neighbouring work-items read neighbouring matrices; a CPU reads a butterfly's in a row.
    const std::size_t pair_stride = style_.cpu ? 1 : network_.width / radix;
    const std::size_t butterfly_stride = style_.cpu ? radix / 2 : 1;
    const auto without_digit = [&](std::size_t weight) {
      return (weight < below ? weight : weight / radix) * butterfly_stride;
    };
    Form matrix = position(sweep, sweep.target);
    std::ranges::transform(matrix.digits, matrix.digits.begin(), without_digit);
    std::ranges::transform(matrix.pieces, matrix.pieces.begin(), without_digit);
    matrix.digits[digit] = 0;
    matrix.pieces.back() = network_.stack_matrices;

    const std::size_t pairs = network_.width / 2;
    if (sweep.turns.empty() || sweep.turns.back().digit != digit) sweep.turns.push_back({digit});
    sweep.turns.back().actions.push_back({Pairs{.learned_parts = style_.value.complex ? 2U : 1U,
                                                .increasing = increasing,
                                                .first_matrix = stages.size() * pairs,
                                                .pair_stride = pair_stride,
                                                .stage_stride = pairs},
                                          matrix});
    stages.insert(stages.end(), bits(radix),
                  {bits(below), bits(radix) - 1, pair_stride, butterfly_stride});
  }

  const Network& network_;
  Sizes pieces_;
  const Style& style_;
};

}  // namespace

Schedule make_schedule(const Butterfly& problem, const Request& request) {
  const Network network(problem);
  if (problem.batch == 0) throw InvalidArgument("batch is 0, but must be at least 1");
  const ElementType type{problem.scalar, problem.complex};
  if (type.scalar_bytes() == 2) {
    throw InvalidArgument("scalar has 16 bits, but a learned butterfly takes f32 or f64");
  }
  const Array input = make_array(Memory::input, type, {problem.batch, problem.in_size});
  const Array output = make_array(Memory::output, type, {problem.batch, network.outputs});
  const Style style = choose_style(request, type, network.stack_matrices * 4 * type.bytes());

  const Line line{.length = network.width, .reverses = false};
  const std::size_t elements = problem.batch * network.width;
  Wiring wiring(network, choose_cuts({line}, elements, style).front().pieces, style);
  for (std::size_t block = 0; block < problem.blocks; ++block) {
    wiring.add_block((problem.stride == Stride::increasing) == (block % 2 == 0));
  }

  const Packing packing{.twiddle = {type, network.stacks * network.stack_matrices * 4},
                        .bias = {type, problem.bias ? network.outputs : 0},
                        .stages = wiring.stages,
                        .pairs = network.width / 2};
  Sweep& first = wiring.legs.front().front();
  Sweep& last = wiring.legs.back().back();
  first.source.extent = first.source.limit = problem.in_size;
  if (network.stacks > 1) first.source.pieces.back() = 0;  // Every stack reads the same row.
  last.target.extent = last.target.limit = network.outputs;
  if (problem.bias) {
    const Bias bias{packing.twiddle.elements * input.parts(), network.outputs, input.parts()};
    last.turns.back().actions.push_back({bias, position(last, last.target)});
  }

  Schedule schedule = route(wiring.legs, {input, output, request.placement, problem.scalar}, style);
  schedule.packing = packing;
  return schedule;
}

}  // namespace papilio::detail

std::vector<std::size_t> papilio::twiddle_shape(const Butterfly& layer) {
  const detail::Network network(layer);
  return {layer.groups * network.stacks,
          layer.blocks,
          detail::bits(network.width),
          network.width / 2,
          2,
          2};
}
