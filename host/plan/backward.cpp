#include "plan/backward.hpp"

#include <algorithm>
#include <cmath>

#include "plan/gradient_pass.hpp"
#include "plan/lower.hpp"
#include "plan/wiring.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t checkpoints = 2;

/// A radix of 4 halves the exchanges, but one of 2 lets a work-item keep twice the stages.
Style gradient_style(const Network& network, const Request& request) {
  const ElementType type{network.layer.scalar, network.layer.complex};
  const Style by_4 = choose_gradient_style(request, type, 4);
  const Style by_2 = choose_gradient_style(request, type, 2);
  return choose_pieces(network, by_2).size() < choose_pieces(network, by_4).size() ? by_2 : by_4;
}

class Backward {
 public:
  Backward(const Network& network, const Request& request, const Style& style)
      : network_(network),
        request_(request),
        style_(style),
        schedule_{gradient_.extent(), network.input(Memory::output).extent()} {}

  /// The gradient of the input alone needs no activations: it is the adjoint layer's output.
  Schedule of_input() && {
    const Wiring wiring(network_, choose_pieces(network_, style_), style_, true);
    std::vector<Segment> segments = wiring.segments(0, network_.stages());
    segments.front().sweep.source = wiring.at_output(segments.front().sweep);
    for (Segment& segment : segments) {
      const bool is_last = &segment == &segments.back();
      const Array target = is_last ? result(wiring, segment.sweep) : room(0);
      add(lower({segment.sweep}, gradient_, target, style_), segment);
      gradient_ = target;
    }
    return std::move(*this).finish();
  }

  Schedule of_weights() && {
    const Style walking = gradient_style(network_, request_);
    const Sizes pieces = choose_pieces(network_, walking);
    const Wiring forward(network_, pieces, style_);
    const Wiring wiring(network_, pieces, walking);
    const std::vector<Segment> segments = wiring.segments(0, network_.stages());
    reverse({forward, wiring, walking, segments}, 0, segments.size(),
            network_.input(Memory::activations), checkpoints);
    return std::move(*this).finish();
  }

 private:
  struct Wires {
    const Wiring& forward;
    const Wiring& backward;
    const Style& walking;
    const std::vector<Segment>& segments;
  };

  /// Undoes the segments from `first` to before `last`, given the activations of the first and some
  /// `spare` rooms for later ones. Room 0 holds those of the very last, and then the gradient.
  void reverse(const Wires& wires, std::size_t first, std::size_t last, const Array& activations,
               std::size_t spare) {
    for (std::size_t count = last - first; count > 1; count = last - first) {
      const bool is_end = last == wires.segments.size();
      // With one spare room, t segments take t^2 / 2 forward passes.
      const auto balanced = static_cast<std::size_t>(std::ceil(std::sqrt(2 * count)));
      const std::size_t middle =
          last - std::min(spare > 1 ? balanced : spare + (is_end ? 1 : 0), count - 1);
      const bool is_final = middle + 1 == wires.segments.size();
      const Array later = room(is_final ? 0 : checkpoints + 1 - spare);
      advance(wires.forward, wires.segments[first].first, wires.segments[middle].first, activations,
              later);
      reverse(wires, middle, last, later, is_final ? 0 : spare - 1);
      last = middle;
    }
    undo(wires, wires.segments[first], activations);
  }

  void advance(const Wiring& wiring, std::size_t first, std::size_t last, Array source,
               const Array& target) {
    for (Segment& segment : wiring.segments(first, last)) {
      if (segment.first == 0) segment.sweep.source = wiring.at_input(segment.sweep);
      add(lower({segment.sweep}, source, target, style_), segment);
      source = target;
    }
  }

  void undo(const Wires& wires, const Segment& segment, const Array& activations) {
    const bool is_last = &segment == &wires.segments.back();
    Backflow flow{
        .sweep = segment.sweep,
        .stages = segment.stages,
        .gradient_port = is_last ? wires.backward.at_output(segment.sweep) : segment.sweep.target,
        .activations = activations,
        .gradient = gradient_,
        .has_bias = is_last && network_.layer.bias};
    if (segment.first == 0) flow.sweep.source = wires.backward.at_input(flow.sweep);
    flow.stores = segment.first > 0 || request_.wanted != Wanted::weights;
    gradient_ = flow.target = segment.first > 0 ? room(0) : result(wires.backward, flow.sweep);
    Pass pass = lower_gradient(network_, flow, wires.walking);
    pass.sums.front().target.start = segment.weights_start;
    add(std::move(pass), segment);
  }

  /// Where the input's gradient goes, through the sweep's target. Several stacks store theirs one
  /// after another, to be added up.
  Array result(const Wiring& wiring, Sweep& sweep) {
    sweep.target = wiring.at_input(sweep);
    Array whole = network_.input(Memory::output);
    if (network_.stacks == 1 || request_.wanted == Wanted::weights) return whole;

    Array parts = network_.input(Memory::scratch);
    parts.type.scalar = network_.between().type.scalar;
    parts.start = room(rooms_ > 0 ? 1 : 0).start;
    sweep.target.pieces.rbegin()[1] = network_.layer.batch * sweep.target.extent;
    const std::size_t scalars = product(parts.shape) * parts.parts();
    stack_sum_ = {.terms = network_.stacks,
                  .term_stride = scalars,
                  .row_length = scalars,
                  .source = {Memory::scratch, parts.type.scalar, parts.start},
                  .target = {Memory::output, whole.type.scalar}};
    return parts;
  }

  [[nodiscard]] std::size_t room_bytes() const {
    return round_up(network_.between().extent().bytes(), 128);
  }

  Array room(std::size_t number) {
    rooms_ = std::max(rooms_, number + 1);
    Array array = network_.between();
    array.start = number * room_bytes() / array.type.scalar_bytes();
    return array;
  }

  void add(Pass pass, const Segment& segment) {
    pass.weights_start = segment.weights_start;
    schedule_.passes.push_back(std::move(pass));
  }

  /// Puts the sums after the rooms.
  Schedule finish() && {
    const std::size_t scalar_bytes = style_.value.scalar_bytes();
    const std::size_t sums_start = rooms_ * room_bytes() / scalar_bytes;
    std::size_t most_sums = 0;
    for (Pass& pass : schedule_.passes) {
      if (!pass.tour) continue;
      pass.tour->sums_start = sums_start;
      for (Sum& sum : pass.sums) sum.source.start += sums_start;
      most_sums = std::max(most_sums, pass.tour->terms() * pass.tour->term_scalars);
    }
    schedule_.scratch_bytes = (sums_start + most_sums) * scalar_bytes;
    if (stack_sum_) schedule_.passes.back().sums.push_back(*stack_sum_);
    return std::move(schedule_);
  }

  const Network& network_;
  const Request& request_;
  const Style& style_;
  Array gradient_ = network_.output(Memory::input);  ///< The earliest so far.
  Schedule schedule_;
  std::size_t rooms_ = 0;
  std::optional<Sum> stack_sum_;
};

}  // namespace

Schedule backward(const Network& network, const Request& request, const Style& style) {
  Backward passes(network, request, style);
  return request.wanted == Wanted::input ? std::move(passes).of_input()
                                         : std::move(passes).of_weights();
}

}  // namespace papilio::detail
