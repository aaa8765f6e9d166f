// Cosine and sine transforms, each as a DFT seen through views. A sine transform of type II to IV
// is the cosine one with the signs on one side alternating and the other side reversed.

#include <numbers>

#include <fmt/core.h>

#include <papilio/error.hpp>

#include "plan/check_range.hpp"
#include "plan/planner.hpp"
#include "plan/scaling.hpp"
#include "plan/separable.hpp"

namespace papilio::detail {
namespace {

class Trigonometric {
 public:
  /// Type III is type II in the inverse direction.
  Trigonometric(bool sine, int type, Direction direction, bool orthogonal, const Style& style)
      : sine_(sine), type_(type), direction_(direction), orthogonal_(orthogonal), style_(style) {}

  /// The length of the symmetric signal that n elements stand for, which the norms divide by.
  [[nodiscard]] std::size_t period(std::size_t n) const {
    if (type_ != 1) return 2 * n;
    return sine_ ? 2 * (n + 1) : 2 * (n - 1);
  }

  [[nodiscard]] AxisTransform along(std::size_t axis, std::size_t n) const {
    Line line{.length = n, .real = type_ != 4 || n % 2 == 1, .viewed = true, .stored = n};
    if (type_ == 1) line.length = period(n);
    if (type_ == 4 && n % 2 == 0) line.length = n / 2;
    return {axis, line, [=, this](const Cut& cut) {
              if (type_ == 1) return first_type(axis, n, cut);
              if (type_ == 2) return second_type(axis, n, cut);
              return n % 2 == 0 ? even_fourth_type(axis, n, cut) : odd_fourth_type(axis, n, cut);
            }};
  }

 private:
  static constexpr long double root_two = std::numbers::sqrt2_v<long double>;

  /// The real DFT of the whole period, which is purely real or purely imaginary.
  [[nodiscard]] Course first_type(std::size_t axis, std::size_t n, const Cut& cut) const {
    auto [course, bins] =
        real_dft(axis, period(n), cut, Direction::forward, style_, Symmetry::even_or_odd);
    View view{sine_ ? View::odd_extension : View::even_extension, period(n), n};
    view.edge = orthogonal_ && !sine_ ? root_two : 1;
    course.load_real(view, false);
    if (sine_) course.last().end_with({Rotate{0, 3, 4}});
    view.edge = 1 / view.edge;
    view.period = bins.period;
    course.store_real(view, false);
    return course;
  }

  /// Makhoul's way: bin k of the reordered data, shifted, holds outputs k and n - k.
  [[nodiscard]] Course second_type(std::size_t axis, std::size_t n, const Cut& cut) const {
    auto [course, bins] = real_dft(axis, n, cut, direction_, style_);
    const bool forward = direction_ == Direction::forward;
    course.load_real(
        {.kind = View::evens_then_odds, .length = n, .extent = n, .alternating = sine_}, false);
    rotate_bins(course, {1, 0, 4 * n});
    course.last().end_with({Conjugate{}});
    const long double edge = forward ? 1 / root_two : root_two;
    course.store_real({.kind = View::from_both_ends,
                       .length = n,
                       .extent = n,
                       .period = bins.period,
                       .reversed = sine_,
                       .edge = orthogonal_ ? edge : 1},
                      true);
    if (forward) course.gain *= 2;
    return course;
  }

  [[nodiscard]] Course even_fourth_type(std::size_t axis, std::size_t n, const Cut& cut) const {
    Course course = complex_dft(axis, n / 2, cut, style_);
    course.first().begin_with(
        {Rotate{4, 1, 8 * n}, position(course.first(), course.first().source)});
    course.load_real({.kind = View::evens_with_odds, .extent = n, .reversed = sine_}, true);
    rotate_bins(course, {1, 0, 2 * n});
    course.last().end_with({Conjugate{}});
    course.store_real({.kind = View::evens_with_odds, .extent = n, .alternating = sine_}, true);
    course.gain = 2;
    return course;
  }

  /// Alternating signs shift the bins by n / 2, and so by the half bin that sets type IV apart.
  [[nodiscard]] Course odd_fourth_type(std::size_t axis, std::size_t n, const Cut& cut) const {
    auto [course, bins] = real_dft(axis, n, cut, Direction::forward, style_);
    Sweep& first = course.first();
    first.begin_with({Weigh{{.alternating = true}}, position(first, first.source)});
    course.load_real({.kind = View::evens_then_odds,
                      .length = n,
                      .extent = n,
                      .reversed = sine_,
                      .alternating = true},
                     false);
    rotate_bins(course, {2, n, 8 * n});
    course.last().end_with({Conjugate{}});
    course.store_real({.kind = View::from_the_middle,
                       .length = n,
                       .extent = n,
                       .period = bins.period,
                       .alternating = sine_},
                      true);
    course.gain = 2;
    return course;
  }

  static void rotate_bins(Course& course, Rotate rotate) {
    course.last().end_with({rotate, position(course.last(), course.last().target)});
  }

  bool sine_;
  int type_;
  Direction direction_;
  bool orthogonal_;
  const Style& style_;
};

template <typename Problem>
Schedule schedule_of(const Problem& problem, bool sine, const Request& request) {
  check_range("type", problem.type, 1, 4);
  const Sizes axes = checked_axes(problem.shape, problem.axes);
  const Array input =
      make_array(Memory::input, {problem.scalar}, problem.shape, problem.input, "input");
  const Array output =
      make_array(Memory::output, {problem.scalar}, problem.shape, problem.output, "output");
  const Style style = choose_style(request, {problem.scalar, true});

  // Types I and IV are their own inverses, and II and III each other's.
  const bool forward = request.direction == Direction::forward;
  const Direction direction =
      problem.type == (forward ? 3 : 2) ? Direction::inverse : Direction::forward;
  const Trigonometric kind(sine, problem.type == 3 ? 2 : problem.type, direction,
                           problem.norm == Norm::ortho, style);
  const Array& signal = forward == (direction == Direction::forward) ? input : output;
  std::vector<AxisTransform> transforms;
  long double period = 1;
  for (const std::size_t axis : innermost_first(axes, signal)) {
    const std::size_t n = problem.shape[axis];
    if (kind.period(n) == 0) {
      throw InvalidArgument(
          fmt::format("shape has length 1 on axis {}, but a DCT-I needs 2", axis));
    }
    check_length(kind.period(n) / 2, axis);
    transforms.push_back(kind.along(axis, n));
    period *= static_cast<long double>(kind.period(n));
  }

  const Course course = join_axes(transforms, signal, direction, style);
  const long double scale =
      course.gain * problem.scale * norm_scale(problem.norm, request.direction, period);
  return route_scaled(course.legs, ends_of(course, input, output, request), {scale, scale}, style);
}

}  // namespace

Schedule make_schedule(const Dct& problem, const Request& request) {
  return schedule_of(problem, false, request);
}

Schedule make_schedule(const Dst& problem, const Request& request) {
  return schedule_of(problem, true, request);
}

}  // namespace papilio::detail
