#include "reference/convolution.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include "reference/lines.hpp"

namespace papilio::reference {
namespace {

/// Beyond about this many terms in a sum, three DFTs are quicker.
constexpr std::size_t most_direct_terms = 16;

std::size_t volume(const Shape& shape) {
  return std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies{});
}

/// The part of the full convolution that is kept along an axis.
struct Kept {
  std::size_t first;
  std::size_t count;
};

Kept kept(Mode mode, std::size_t values, std::size_t taps) {
  const auto [shorter, longer] = std::minmax(values, taps);
  if (mode == Mode::full) return {0, values + taps - 1};
  if (mode == Mode::valid) return {shorter - 1, longer - shorter + 1};
  return {mode == Mode::same ? (taps - 1) / 2 : 0, values};
}

/// Every mode is a part of a circular convolution, given a period so long that nothing wraps.
struct Circle {
  explicit Circle(const Convolution& problem)
      : period(problem.shape),
        first(period.size()),
        output(period),
        summed(period.size(), 1),
        mirror(period.size()) {
    const bool circular = problem.mode == Mode::circular;
    for (const int axis : problem.axes) {
      const std::size_t d = Axis(period, axis).index;
      const std::size_t taps = problem.filter_shape[d];
      const Kept part = kept(problem.mode, problem.shape[d], taps);
      if (!circular) period[d] = std::bit_ceil(problem.shape[d] + taps - 1);
      first[d] = part.first;
      output[d] = part.count;
      summed[d] = taps;
      mirror[d] = circular ? period[d] : taps - 1;
    }
  }

  Shape period;
  Shape first;  ///< Where in the period the output starts.
  Shape output;
  Shape summed;  ///< The taps in one sum.
  Shape mirror;  ///< A correlation moves tap j to mirror - j.
};

/// Calls visit(point) on each point of the shape, in row-major order.
template <typename Visit>
void for_each_point(const Shape& shape, Visit visit) {
  Shape point(shape.size());
  for (std::size_t left = volume(shape); left > 0; --left) {
    visit(point);
    for (std::size_t d = shape.size(); d-- > 0 && ++point[d] == shape[d];) point[d] = 0;
  }
}

/// The row-major index of the point whose coordinate d is coordinate(d), taken round the shape.
template <typename Coordinate>
std::size_t wrapped_index(const Shape& shape, const Coordinate& coordinate) {
  std::size_t index = 0;
  for (std::size_t d = 0; d < shape.size(); ++d) {
    index = index * shape[d] + coordinate(d) % shape[d];
  }
  return index;
}

/// How far a tap moves the signal along dimension d.
std::size_t delay(const Convolution& problem, const Circle& circle, const Shape& tap,
                  std::size_t d) {
  return problem.correlate && circle.summed[d] > 1 ? circle.mirror[d] - tap[d] : tap[d];
}

template <typename Real>
Signal<Real> through_dft(const Convolution& problem, const Signal<Real>& signal,
                         const Signal<Real>& taps) {
  const Circle circle(problem);
  Shape filter_period = problem.filter_shape;
  std::size_t length = 1;
  for (const int axis : problem.axes) {
    const Axis along(circle.period, axis);
    filter_period[along.index] = along.length;
    length *= along.length;
  }
  Signal<Real> data(volume(circle.period));
  for_each_point(problem.shape, [&, next = signal.begin()](const Shape& at) mutable {
    data[wrapped_index(circle.period, [&](std::size_t d) { return at[d]; })] = *next++;
  });
  Signal<Real> filter(volume(filter_period));
  for_each_point(problem.filter_shape, [&, next = taps.begin()](const Shape& tap) mutable {
    const auto moved = [&](std::size_t d) { return delay(problem, circle, tap, d); };
    filter[wrapped_index(filter_period, moved)] = problem.correlate ? conj(*next++) : *next++;
  });

  data = dft(std::move(data), circle.period, problem.axes);
  filter = dft(std::move(filter), filter_period, problem.axes);
  for_each_point(circle.period, [&, next = data.begin()](const Shape& at) mutable {
    *next++ *= filter[wrapped_index(filter_period, [&](std::size_t d) { return at[d]; })];
  });
  data = dft(std::move(data), circle.period, problem.axes, Sign::inverse);

  Signal<Real> result;
  result.reserve(volume(circle.output));
  for_each_point(circle.output, [&](const Shape& at) {
    const auto shifted = [&](std::size_t d) { return circle.first[d] + at[d]; };
    const auto value = data[wrapped_index(circle.period, shifted)] / static_cast<Real>(length);
    result.push_back(problem.complex ? value : value.real());
  });
  return result;
}

}  // namespace

Shape convolved_shape(const Convolution& problem) { return Circle(problem).output; }

template <typename Real>
Signal<Real> convolve_directly(const Convolution& problem, const Signal<Real>& signal,
                               const Signal<Real>& taps) {
  const Circle circle(problem);
  Shape convolved(problem.shape.size());
  for (const int axis : problem.axes) convolved[Axis(problem.shape, axis).index] = 1;
  Signal<Real> result;
  for_each_point(circle.output, [&](const Shape& at) {
    std::complex<Real> sum = 0;
    for_each_point(circle.summed, [&](const Shape& tap) {
      bool padding = false;
      const std::size_t value = wrapped_index(problem.shape, [&](std::size_t d) {
        const std::size_t ahead = circle.period[d] + circle.first[d] + at[d];
        const std::size_t source = (ahead - delay(problem, circle, tap, d)) % circle.period[d];
        padding |= source >= problem.shape[d];
        return source;
      });
      const auto own = [&](std::size_t d) { return convolved[d] == 1 ? tap[d] : at[d]; };
      const std::complex<Real> weight = taps[wrapped_index(problem.filter_shape, own)];
      if (!padding) sum += signal[value] * (problem.correlate ? conj(weight) : weight);
    });
    result.push_back(sum);
  });
  return result;
}

template <typename Real>
Signal<Real> convolve(const Convolution& problem, const Signal<Real>& signal,
                      const Signal<Real>& taps) {
  return volume(Circle(problem).summed) <= most_direct_terms
             ? convolve_directly(problem, signal, taps)
             : through_dft(problem, signal, taps);
}

template Signal<double> convolve_directly(const Convolution&, const Signal<double>&,
                                          const Signal<double>&);
template Signal<long double> convolve_directly(const Convolution&, const Signal<long double>&,
                                               const Signal<long double>&);
template Signal<double> convolve(const Convolution&, const Signal<double>&, const Signal<double>&);
template Signal<long double> convolve(const Convolution&, const Signal<long double>&,
                                      const Signal<long double>&);

double error_bound(const Convolution& problem, std::size_t passes) {
  const Circle circle(problem);
  std::size_t length = 1;
  for (const int axis : problem.axes) length *= Axis(circle.period, axis).length;
  const double arithmetic = error_bound(problem.scalar, length, Basis::exponential, 0);
  return arithmetic + error_bound(problem.scalar, length, Basis::exponential, passes);
}

}  // namespace papilio::reference
