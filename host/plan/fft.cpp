#include <algorithm>

#include "plan/planner.hpp"
#include "plan/scaling.hpp"
#include "plan/separable.hpp"

namespace papilio::detail {
namespace {

/// A complex DFT along each axis that has more than one element.
void add_complex_axes(std::vector<AxisTransform>& transforms, const Sizes& axes, const Array& array,
                      const Style& style) {
  for (const std::size_t axis : innermost_first(axes, array)) {
    const std::size_t length = array.shape[axis];
    if (length == 1 && !transforms.empty()) continue;
    transforms.push_back({axis, {length}, [=, &style](const Cut& cut) {
                            return complex_dft(axis, length, cut, style);
                          }});
  }
}

/// The first half of a real DFT's bins, as a complex array.
Course half_spectrum(std::size_t axis, std::size_t length, const Cut& cut, Direction direction,
                     const Style& style) {
  auto [course, bins] = real_dft(axis, length, cut, direction, style);
  Sweep& last = course.last();
  last.target.extent = bins.extent;
  if (bins.period > 0) last.target.view = bins;
  // The weights also clear the imaginary parts of the two real bins. A split leaves them clear.
  if (direction == Direction::inverse || last.turns.back().hold != Hold::pair) {
    last.end_with({Weigh{bins}, position(last, last.target)});
  }
  return course;
}

template <typename Problem>
long double scale_of(const Problem& problem, const Sizes& axes, Direction direction) {
  long double length = 1;
  for (const std::size_t axis : axes) length *= static_cast<long double>(problem.shape[axis]);
  return problem.scale * norm_scale(problem.norm, direction, length);
}

}  // namespace

Schedule make_schedule(const Fft& problem, const Request& request) {
  const Sizes axes = checked_axes(problem.shape, problem.axes);
  const ElementType complex{problem.scalar, true};
  const Array input = make_array(Memory::input, {problem.scalar, !problem.real_input},
                                 problem.shape, problem.input, "input");
  const Array output = make_array(Memory::output, complex, problem.shape, problem.output, "output");
  const Style style = choose_style(request, complex);
  const bool forward = request.direction == Direction::forward;

  // Both directions run the forward network, so that they share their kernels.
  std::vector<AxisTransform> transforms;
  const Array& source = forward ? input : output;
  add_complex_axes(transforms, axes, source, style);
  Course course = join_axes(transforms, source, Direction::forward, style);
  const Ends ends = ends_of(course, input, output, request);
  course.first().source.complex = ends.input.type.complex;
  course.last().target.complex = ends.output.type.complex;
  if (ends.input.type.complex) course.first().begin_with({Scale{.at_store = false}});

  const long double sign = forward ? 1 : -1;
  const long double scale = scale_of(problem, axes, request.direction);
  Schedule schedule = route_scaled(course.legs, ends, {scale, sign * scale}, style);
  schedule.passes.front().load_scales = {1, sign};
  return schedule;
}

Schedule make_schedule(const Rfft& problem, const Request& request) {
  const Sizes axes = checked_axes(problem.shape, problem.axes);
  const ElementType complex{problem.scalar, true};
  const Array input =
      make_array(Memory::input, {problem.scalar}, problem.shape, problem.input, "input");
  const Array output =
      make_array(Memory::output, complex, spectrum_shape(problem), problem.output, "output");
  const Style style = choose_style(request, complex);

  const std::size_t halved = axes.back();
  const std::size_t length = problem.shape[halved];
  std::vector<AxisTransform> transforms{
      {halved,
       {.length = length, .real = true, .viewed = true, .stored = length / 2 + 1},
       [&](const Cut& cut) {
         return half_spectrum(halved, length, cut, request.direction, style);
       }}};
  add_complex_axes(transforms, {axes.begin(), axes.end() - 1}, output, style);
  const Course course = join_axes(transforms, output, request.direction, style);

  const long double scale = course.gain * scale_of(problem, axes, request.direction);
  return route_scaled(course.legs, ends_of(course, input, output, request), {scale, scale}, style);
}

}  // namespace papilio::detail

std::vector<std::size_t> papilio::spectrum_shape(const Rfft& problem) {
  std::vector<std::size_t> shape = problem.shape;
  std::size_t& halved = shape[detail::checked_axes(problem.shape, problem.axes).back()];
  halved = halved == 0 ? 0 : halved / 2 + 1;
  return shape;
}

std::vector<std::size_t> papilio::padded_strides(const Rfft& problem) {
  std::vector<std::size_t> padded = spectrum_shape(problem);
  padded[detail::checked_axes(problem.shape, problem.axes).back()] *= 2;
  return detail::falling_weights(padded);
}
