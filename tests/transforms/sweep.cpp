#include <fmt/core.h>

#include "support/checks.hpp"
#include "support/long_transform.hpp"
#include "support/random_problems.hpp"
#include "support/share.hpp"

namespace papilio::test {
namespace {

/// Out of place only, and with one engine: every further kernel or context is time on a GPU.
struct Sweep {
  Engine engine;
  Tally tally;

  template <typename Problem>
  void visit(std::size_t length) {
    constexpr std::size_t longest_with_reference = 1 << 20;
    if (!takes_next_job()) return;
    const Trial trial{.in_place = false, .tally = &tally};
    if (length > longest_with_reference) {
      CHECK_NOTHROW(check_long(engine, Problem{.shape = {length}}, trial));
    } else {
      const std::size_t batch = (4096 / length) | 1;
      CHECK_NOTHROW(check(engine, Problem{.shape = {batch, length}}, trial));
    }
  }

  void visit_complex_and_real(std::size_t length) {
    visit<Fft>(length);
    visit<Rfft>(length);
  }

  void report() const {
    fmt::print("{} results; the worst error is {:.2f} of its bound, in {}\n", tally.results,
               tally.worst_share, tally.worst_problem);
  }
};

}  // namespace

TEST_SUITE("sweep" * doctest::skip()) {
  TEST_CASE_FIXTURE(Sweep, "every length up to 1024") {
    for (std::size_t length = 1; length <= 1024; ++length) visit_complex_and_real(length);
    report();
  }

  TEST_CASE_FIXTURE(Sweep, "a smooth, a prime and any length of each octave up to 2^24") {
    Dice dice(1);
    for (std::size_t most = 1 << 24; most > 1024; most /= 2) {
      visit_complex_and_real(dice.smooth_length(most));
      visit_complex_and_real(dice.prime_length(most));
      visit_complex_and_real(dice.any_length(most));
    }
    report();
  }
}

}  // namespace papilio::test
