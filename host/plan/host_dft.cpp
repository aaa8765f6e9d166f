#include "plan/host_dft.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace papilio::detail {
namespace {

/// Takes a polynomial's remainders by the factors of x^n - 1, one prime at a time. It finishes each
/// remainder before the next, and so works in the cache.
template <typename Real>
class Remainders {
 public:
  using Complex = std::complex<Real>;

  explicit Remainders(const Sizes& pieces) : bins_(product(pieces)), roots_(bins_.size()) {
    std::size_t done = 1;
    for (std::size_t piece = 0; std::size_t weight : falling_weights(pieces)) {
      Sizes primes = prime_factors(pieces[piece++]);
      std::ranges::reverse(primes);  // The short remainders are many, and want the cheapest.
      for (const std::size_t prime : primes) {
        stages_.push_back({prime, done, weight});
        done *= prime;
        weight *= prime;
      }
    }
  }

  Entries of(std::vector<Complex> coefficients) && {
    divide(coefficients, 0, 0, 0);
    return std::move(bins_);
  }

 private:
  /// It settles one digit of a bin's number.
  struct Stage {
    std::size_t prime;
    std::size_t in_bin;  ///< The digit's weight, as is the next.
    std::size_t in_position;
  };

  /// `values` is the remainder that all bins share whose settled digits come to `bin`.
  void divide(std::span<Complex> values, std::size_t settled, std::size_t bin,
              std::size_t position) {
    if (settled == stages_.size()) {
      bins_[position] = values.front();
      return;
    }
    const auto [prime, in_bin, in_position] = stages_[settled];
    const std::size_t rest = values.size() / prime;
    prime == 2 ? halve(values, bin * rest) : part(values, prime, bin * rest);
    for (std::size_t digit = 0; digit < prime; ++digit) {
      divide(values.subspan(digit * rest, rest), settled + 1, bin + digit * in_bin,
             position + digit * in_position);
    }
  }

  void halve(std::span<Complex> values, std::size_t turn) const {
    const Complex root(roots_(turn));
    const std::size_t rest = values.size() / 2;
    for (std::size_t j = 0; j < rest; ++j) {
      const Complex turned = times(values[rest + j], root);
      values[rest + j] = values[j] - turned;
      values[j] += turned;
    }
  }

  void part(std::span<Complex> values, std::size_t prime, std::size_t turn) {
    const std::size_t rest = values.size() / prime;
    points_.resize(prime);
    column_.resize(prime);
    for (std::size_t digit = 0; digit < prime; ++digit)
      points_[digit] = Complex(roots_(turn + digit * (bins_.size() / prime)));
    for (std::size_t j = 0; j < rest; ++j) {
      for (std::size_t q = 0; q < prime; ++q) column_[q] = values[q * rest + j];
      for (std::size_t digit = 0; digit < prime; ++digit) {
        Complex sum = column_.back();
        for (std::size_t q = prime - 1; q-- > 0;) sum = times(sum, points_[digit]) + column_[q];
        values[digit * rest + j] = sum;
      }
    }
  }

  Entries bins_;
  Roots roots_;
  std::vector<Stage> stages_;
  std::vector<Complex> points_;
  std::vector<Complex> column_;
};

}  // namespace

Entries host_dft(Entries signal, const Sizes& pieces, Scalar scalar) {
  if (scalar != Scalar::f64) return Remainders<double>(pieces).of(std::move(signal));
  std::vector<Precise> precise(signal.begin(), signal.end());
  signal = Entries();  // These arrays can take gigabytes, so each goes when it can.
  return Remainders<long double>(pieces).of(std::move(precise));
}

}  // namespace papilio::detail
