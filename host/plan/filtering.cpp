#include <utility>

#include "plan/convolution.hpp"
#include "plan/padding.hpp"
#include "plan/planner.hpp"
#include "plan/scaling.hpp"

namespace papilio::detail {
namespace {

/// What a chain of FFTs reads. The output's chain is run backwards.
enum class End { input, output, taps };

/// Fits the first sweep along an axis to the caller's array.
void open_on(Sweep& sweep, const Padding& padding, End end, bool complex) {
  const Reach& reach = padding.reach;
  const std::size_t extent = end == End::input    ? reach.inputs
                             : end == End::output ? reach.outputs
                                                  : reach.taps();
  const bool in_blocks = padding.hop > 0 && end != End::taps;
  const bool repeats = padding.repeats && end == End::input;
  Port& port = sweep.source;
  if (padding.packs)
    sweep.begin_with(
        {Rotate{4 * padding.length - 1, 0, 4 * padding.length}, position(sweep, port)});

  std::size_t used = repeats || in_blocks ? padding.elements() : extent;
  if (in_blocks && end == End::output) used = padding.hop;
  port.complex = complex;
  port.extent = extent;
  if (used > padding.length) {
    port.paired = true;
    port.partner = port.count;
    port.count *= 2;
  }
  (sweep.pieces.size() == 1 ? port.count : port.limit) = used;

  if (in_blocks) {
    sweep.pieces.push_back(padding.blocks());
    port.pieces.push_back(padding.hop);
    sweep.target.pieces.push_back(padding.length);
    port.overlaps = true;
    port.lead = end == End::input && !repeats ? padding.lead : 0;
    port.limit = repeats ? 0 : port.lead + extent;
  }
  if (repeats) {
    port.view = {.kind = View::periodic,
                 .length = extent - padding.lead % extent,
                 .extent = extent,
                 .step = port.paired ? padding.length : 0};
  }
}

/// Multiplies the taps' spectrum by that of a delay, which moves the first tap to its lag.
void delay(Sweep& last, const Padding& padding, bool correlate) {
  const std::size_t period = 4 * padding.length;
  const Reach& reach = padding.reach;
  const std::size_t steps =
      (correlate ? period + padding.lead - reach.behind : period - reach.ahead - padding.lead) %
      period;
  if (steps == 0) return;
  const Form bin =
      position(last, {.digits = last.target.digits, .pieces = rising_weights(last.pieces)});
  last.end_with({Rotate{4 * steps % period, padding.packs ? period - steps : 0, period}, bin});
}

std::vector<Leg> transform(const Convolution& problem, const std::vector<Padding>& axes, End end,
                           const Style& style) {
  std::vector<Leg> legs;
  bool joins = false;
  for (const Padding& padding : axes) {
    std::vector<Sweep> sweeps = unordered_dft(padding.reach.axis, padding.cut.pieces, style);
    open_on(sweeps.front(), padding, end, problem.complex || !legs.empty());
    if (end == End::taps) delay(sweeps.back(), padding, problem.correlate);
    for (const Sweep& sweep : sweeps) {
      if (!std::exchange(joins, false)) legs.emplace_back();
      legs.back().push_back(sweep);
    }
    joins = padding.cut.joins;
  }
  return legs;
}

Array spectrum_of(const Convolution& problem, const std::vector<Padding>& axes, Memory memory,
                  const Style& style) {
  Sizes shape = problem.filter_shape;
  for (const Padding& padding : axes) shape[padding.reach.axis] = padding.length;
  return make_array(memory, style.value, shape);
}

Schedule prepare(const Convolution& problem, const std::vector<Padding>& axes, const Style& style) {
  const Array taps =
      make_array(Memory::input, {problem.scalar, problem.complex}, problem.filter_shape);
  Array used = taps;
  long double scale = 1;
  for (const Padding& padding : axes) {
    const Reach& reach = padding.reach;
    used.shape[reach.axis] = reach.taps();
    used.start += reach.first_tap * taps.strides[reach.axis] * taps.parts();
    scale /= static_cast<long double>(padding.length);
  }
  const Ends ends{used, spectrum_of(problem, axes, Memory::output, style), Placement::out_of_place,
                  style.value.scalar};
  Schedule schedule = route_scaled(transform(problem, axes, End::taps, style), ends,
                                   {scale, problem.correlate ? -scale : scale}, style);
  schedule.input = taps.extent();
  return schedule;
}

Schedule apply(const Convolution& problem, const std::vector<Padding>& axes, Placement placement,
               const Style& style) {
  const ElementType type{problem.scalar, problem.complex};
  Ends ends{make_array(Memory::input, type, problem.shape),
            make_array(Memory::output, type, output_shape(problem)), placement, style.value.scalar};
  // Blocks step along an axis even if it has one element.
  ends.input.strides = falling_weights(ends.input.shape);
  for (const Padding& padding : axes) {
    if (!padding.repeats)
      ends.input.start -=
          padding.lead * ends.input.strides[padding.reach.axis] * ends.input.parts();
  }

  Array spectrum = spectrum_of(problem, axes, Memory::spectrum, style);
  for (std::size_t axis = 0; axis < spectrum.shape.size(); ++axis) {
    if (spectrum.shape[axis] == 1) spectrum.strides[axis] = 0;
  }
  const std::vector<Leg> there = transform(problem, axes, End::input, style);
  const Filtering product{std::make_shared<const Array>(spectrum),
                          there.back().back().target.digits};
  return route(there_and_back(there, {{product}}, transform(problem, axes, End::output, style)),
               ends, style);
}

Sizes layout_of(const Convolution& problem, const std::vector<Padding>& axes) {
  Sizes layout = problem.filter_shape;
  layout.insert(layout.end(), {problem.correlate ? 1U : 0U, problem.complex ? 1U : 0U,
                               static_cast<std::size_t>(problem.scalar)});
  for (const Padding& padding : axes) {
    const Reach& reach = padding.reach;
    layout.insert(layout.end(), {reach.axis, reach.ahead, reach.behind, reach.first_tap,
                                 padding.elements(), padding.lead, padding.cut.pieces.size()});
    layout.insert(layout.end(), padding.cut.pieces.begin(), padding.cut.pieces.end());
  }
  return layout;
}

}  // namespace

Schedule make_schedule(const Convolution& problem, const Request& request) {
  make_array(Memory::input, {}, output_shape(problem));  // Refuses an empty or an oversized one.
  const Style style = choose_style(request, {problem.scalar, true});
  const std::vector<Padding> axes = choose_paddings(problem, style);
  Schedule schedule = request.direction == Direction::forward
                          ? apply(problem, axes, request.placement, style)
                          : prepare(problem, axes, style);
  schedule.spectrum_layout = layout_of(problem, axes);
  return schedule;
}

}  // namespace papilio::detail

std::vector<std::size_t> papilio::output_shape(const Convolution& problem) {
  std::vector<std::size_t> shape = problem.shape;
  for (const detail::Reach& reach : detail::reaches_of(problem)) shape[reach.axis] = reach.outputs;
  return shape;
}
