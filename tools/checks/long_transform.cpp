#include "checks/long_transform.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "checks/tones.hpp"

namespace papilio::checks {
namespace {

/// The errors of two transforms are independent, so they add as squares.
constexpr double two_transforms = std::numbers::sqrt2;

template <typename Real>
class RelativeError {
 public:
  void add(std::complex<Real> actual, std::complex<Real> expected) {
    difference_ += std::norm(actual - expected);
    energy_ += std::norm(expected);
  }
  [[nodiscard]] double value() const { return std::sqrt(difference_ / energy_); }

 private:
  Real difference_ = 0;
  Real energy_ = 0;
};

/// Sample is Real or std::complex<Real>. The host holds one signal and two spectra at most.
template <typename Real, typename Sample>
class Properties {
 public:
  template <typename Problem>
  Properties(const Engine& engine, const Transform& plan, const Problem& problem,
             const Trial& trial)
      : engine_(engine),
        plan_(plan),
        trial_(trial),
        definition_(define(problem)),
        lengths_(problem.shape.end() - std::ssize(problem.axes), problem.shape.end()),
        tones_(lengths_, {definition_.output.shape.end() - std::ssize(problem.axes),
                          definition_.output.shape.end()}),
        forward_gain_(problem.scale * reference::norm_factor(problem.norm, Sign::forward, length_)),
        round_trip_gain_(Wide{problem.scale} * problem.scale) {}

  void check(Direction direction) {
    const bool forward = direction == Direction::forward;
    bound_ = definition_.error_bound(plan_.passes(direction));
    in_context(definition_.name + '\n' + plan_.explain(direction), [&] {
      forward ? check_impulses() : check_tones();
      forward ? check_shift_and_sum() : check_round_trip();
    });
  }

 private:
  using Sign = reference::Sign;
  using Wide = reference::Wider<Real>;
  using Complex = std::complex<Wide>;

  void check_impulses() {
    for (std::size_t row = 0; row < rows_; ++row) signal_[row * length_ + impulse_of(row)] = 1;
    run(Direction::forward, signal_, spectrum_);
    RelativeError<Wide> error;
    for_each_tone([&](std::size_t i, Complex tone) { error.add(spectrum_[i], tone); });
    check_error(error.value(), bound_, "the spectrum of an impulse", trial_.tally);
  }

  void check_tones() {
    for_each_tone([&](std::size_t i, Complex tone) { spectrum_[i] = tone; });
    run(Direction::inverse, spectrum_, signal_);
    RelativeError<Wide> error;
    for (std::size_t row = 0; row < rows_; ++row) {
      const std::size_t impulse = impulse_of(row);
      for (std::size_t i = 0; i < length_; ++i) {
        error.add(Complex(signal_[row * length_ + i]), i == impulse ? round_trip_gain_ : 0);
      }
    }
    check_error(error.value(), bound_, "the inverse of a tone", trial_.tally);
  }

  void check_shift_and_sum() {
    for_each_noise([](Real& scalar, Real noise) { scalar = noise; });
    run(Direction::forward, signal_, spectrum_);
    const std::size_t shift = shift_by_one();
    std::vector<std::complex<Real>> other(spectrum_.size());
    run(Direction::forward, signal_, other);
    RelativeError<Wide> shift_error;
    for (std::size_t i = 0; i < other.size();) {
      tones_.for_each_bin(shift, [&](Complex tone) {
        shift_error.add(other[i], tone * Complex(spectrum_[i]));
        spectrum_[i] += other[i];
        ++i;
      });
    }
    check_error(shift_error.value(), two_transforms * bound_, "the spectrum of shifted noise",
                trial_.tally);

    for_each_noise([](Real& scalar, Real noise) { scalar += noise; });
    run(Direction::forward, signal_, other);
    RelativeError<Wide> error;
    for (std::size_t i = 0; i < other.size(); ++i) error.add(other[i], spectrum_[i]);
    check_error(error.value(), two_transforms * bound_, "the spectrum of a sum", trial_.tally);
  }

  void check_round_trip() {
    for_each_noise([](Real& scalar, Real noise) { scalar = noise; });
    run(Direction::forward, signal_, spectrum_);
    run(Direction::inverse, spectrum_, signal_);
    RelativeError<Wide> error;
    for_each_noise([&](Wide scalar, Wide noise) { error.add(scalar, noise * round_trip_gain_); });
    check_error(error.value(), two_transforms * bound_, "a round trip of noise", trial_.tally);
  }

  /// It differs from row to row, so that rows cannot be swapped unnoticed.
  [[nodiscard]] std::size_t impulse_of(std::size_t row) const {
    return (length_ / 7 * 5 + 1 + row) % length_;
  }

  /// Calls visit(index, value) for what the forward transform should make of the impulses.
  template <typename Visit>
  void for_each_tone(const Visit& visit) const {
    std::size_t index = 0;
    for (std::size_t row = 0; row < rows_; ++row) {
      tones_.for_each_bin(impulse_of(row),
                          [&](Complex tone) { visit(index++, tone * forward_gain_); });
    }
  }

  /// Calls visit(scalar, noise) over the signal, with the same noise each time. The noise lies on a
  /// grid in [-1, 1), so that a sum of two is exact.
  template <typename Visit>
  void for_each_noise(const Visit& visit) {
    constexpr int bits = std::numeric_limits<Real>::digits;
    constexpr Real step = std::numeric_limits<Real>::epsilon();
    std::mt19937_64 generator;
    for (Real& scalar : std::span(reinterpret_cast<Real*>(signal_.data()), scalars_)) {
      visit(scalar,
            step * static_cast<Real>(static_cast<std::int64_t>(generator()) >> (64 - bits)));
    }
  }

  /// Rolls the signal along each transformed axis. Returns where the first value of a row went.
  std::size_t shift_by_one() {
    std::size_t shift = 0;
    std::size_t stride = length_;
    for (const std::size_t length : lengths_) {
      const std::size_t slab = std::exchange(stride, stride / length);
      for (std::size_t start = 0; start < signal_.size(); start += slab) {
        Sample* const first = &signal_[start];
        std::rotate(first, first + slab - stride, first + slab);
      }
      shift += stride % slab;
    }
    return shift;
  }

  template <typename From, typename To>
  void run(Direction direction, const std::vector<From>& from, std::vector<To>& to) const {
    const Run call = run_of(engine_, plan_, definition_, direction);
    auto [in, out] =
        trial_.in_place
            ? GuardedArray::in_place(engine_, call.source, call.target, trial_.in_offset)
            : std::pair(GuardedArray(engine_, call.source, trial_.in_offset),
                        GuardedArray(engine_, call.target, trial_.out_offset));
    in.write_dense(std::as_bytes(std::span(from)));
    execute(engine_, call, in, out, trial_.in_place ? Placement::in_place : Placement::out_of_place,
            trial_);
    out.read_dense(std::as_writable_bytes(std::span(to)));
  }

  const Engine& engine_;
  const Transform& plan_;
  const Trial& trial_;
  Definition definition_;
  Shape lengths_;
  std::size_t length_ = definition_.length;
  std::size_t rows_ = definition_.input.count() / length_;
  std::size_t scalars_ = definition_.input.span();
  Tones<Wide> tones_;
  Wide forward_gain_;
  Wide round_trip_gain_;
  double bound_ = 0;
  std::vector<Sample> signal_ = std::vector<Sample>(definition_.input.count());
  std::vector<std::complex<Real>> spectrum_ =
      std::vector<std::complex<Real>>(definition_.output.count());
};

template <typename Problem>
bool is_dense_rows(const Problem& problem) {
  const auto is_dense = [](const Storage& array) { return array.strides.empty() && !array.planar; };
  return is_dense(problem.input) && is_dense(problem.output) &&
         (problem.scalar == Scalar::f32 || problem.scalar == Scalar::f64) &&
         are_last_axes(problem.axes, problem.shape.size());
}

}  // namespace

bool has_properties(const Fft& problem) { return is_dense_rows(problem) && !problem.real_input; }
bool has_properties(const Rfft& problem) { return is_dense_rows(problem); }

void check_properties(const Engine& engine, const Transform& plan, const Fft& problem,
                      Direction direction, const Trial& trial) {
  problem.scalar == Scalar::f64
      ? Properties<double, std::complex<double>>(engine, plan, problem, trial).check(direction)
      : Properties<float, std::complex<float>>(engine, plan, problem, trial).check(direction);
}

void check_properties(const Engine& engine, const Transform& plan, const Rfft& problem,
                      Direction direction, const Trial& trial) {
  problem.scalar == Scalar::f64
      ? Properties<double, double>(engine, plan, problem, trial).check(direction)
      : Properties<float, float>(engine, plan, problem, trial).check(direction);
}

}  // namespace papilio::checks
