#include <doctest/doctest.h>

#include "checks/random.hpp"
#include "codegen/kernel.hpp"
#include "support/modest_devices.hpp"
#include "support/share.hpp"
#include "within_limits.hpp"

namespace papilio::detail {
namespace {

using checks::Dice;
using test::modest_devices;

constexpr std::size_t longest = 100'000;

void check_length(std::size_t length) {
  CAPTURE(length);
  for (const DeviceLimits& limits : modest_devices) {
    const Schedule schedule = make_schedule(Fft{.shape = {length}}, {limits});
    check_limits(schedule, limits);
    CHECK(schedule.scratch_bytes <= limits.max_allocation_bytes);
  }
}

template <typename Problem>
void check_each_way(const Problem& problem, const DeviceLimits& limits) {
  for (const Direction direction : {Direction::forward, Direction::inverse}) {
    const Schedule schedule = make_schedule(problem, {limits, {}, direction});
    check_limits(schedule, limits);
    for (const Kernel& kernel : generate(schedule, limits)) {
      CHECK(kernel.group_size <= limits.max_group_size);
      CHECK(kernel.groups > 0);
      CHECK(kernel.table.size() <= limits.max_allocation_bytes);
    }
  }
}

TEST_CASE("a sample of the lengths to 100,000 is planned within each device's limits") {
  constexpr std::size_t one_in = 100;
  Dice dice(1);
  for (std::size_t start = 1; start <= longest; start += one_in)
    check_length(start + dice.below(one_in));
}

TEST_CASE("every length to 100,000 is planned within each device's limits" *
          doctest::test_suite("every-length") * doctest::skip()) {
  for (std::size_t length = 1; length <= longest; ++length) {
    if (test::takes_next_job()) check_length(length);
  }
}

TEST_CASE("random problems of every kind are planned within each device's limits") {
  for (unsigned seed = 0; seed < 250; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    const DeviceLimits& limits = modest_devices.at(seed % modest_devices.size());
    std::visit([&](const auto& problem) { check_each_way(problem, limits); },
               checks::random_transform(dice, limits));
    check_each_way(checks::random_convolution(dice, limits), limits);
    check_each_way(checks::random_hadamard(dice, limits), limits);
    check_each_way(checks::random_butterfly(dice, limits), limits);
  }
}

}  // namespace
}  // namespace papilio::detail
