#include <algorithm>
#include <limits>
#include <random>
#include <vector>

#include <doctest/doctest.h>

#include <papilio/error.hpp>

#include "codegen/kernel.hpp"
#include "plan/banks.hpp"
#include "plan/planner.hpp"
#include "within_limits.hpp"

namespace papilio::detail {
namespace {

constexpr DeviceLimits large_gpu{
    .local_bytes = 224 << 10, .max_group_size = 1024, .compute_units = 132, .fp64 = true};
constexpr DeviceLimits cpu{.local_bytes = 1 << 20, .vector_bytes = 32, .fp64 = true};

std::vector<DeviceLimits> invented_devices() {
  return {large_gpu,
          cpu,
          {.fp64 = true},
          {.local_bytes = 1024, .max_group_size = 96, .fp64 = true},
          {.local_bytes = 4096, .max_group_size = 1, .fp64 = true},
          {.local_bytes = 2048, .vector_bytes = 64, .fp64 = true}};
}

std::vector<Request> each_way(const DeviceLimits& limits) {
  std::vector<Request> requests;
  for (const Direction direction : {Direction::forward, Direction::inverse}) {
    for (const Placement placement : {Placement::out_of_place, Placement::in_place}) {
      requests.push_back({limits, {}, direction, placement});
    }
  }
  return requests;
}

std::size_t data_bytes(const Schedule& schedule) {
  return std::max(schedule.input.bytes(), schedule.output.bytes());
}

std::size_t passes(const Sizes& shape, const std::vector<int>& axes) {
  return make_schedule(Fft{.shape = shape, .axes = axes}, {large_gpu}).passes.size();
}

TEST_CASE("every power of two is planned within the device's limits") {
  for (const DeviceLimits& limits : invented_devices()) {
    for (std::size_t n = 2; n <= std::size_t{1} << 27U; n *= 2) {
      CAPTURE(n);
      for (const Scalar scalar : {Scalar::f32, Scalar::f64}) {
        const Fft fft{.shape = {3, n}, .scalar = scalar};
        const Schedule apart = make_schedule(fft, {limits});
        const Schedule in_place = make_schedule(fft, {limits, {}, {}, Placement::in_place});
        check_limits(apart, limits);
        CHECK(apart.scratch_bytes == 0);
        CHECK(in_place.scratch_bytes == (apart.passes.size() > 1 ? apart.output.bytes() : 0));
        check_limits(make_schedule(Hadamard{3, n, scalar}, {limits}), limits);
      }
      if (n > 1U << 20U) continue;
      check_limits(make_schedule(Butterfly{.batch = 20, .in_size = n, .blocks = 2}, {limits}),
                   limits);
    }
  }
}

TEST_CASE("every kind of length is planned within the limits, with little scratch") {
  std::minstd_rand generator(1);
  Sizes lengths{735134400, 1000003, 2000006};
  for (std::size_t most = 8; most < 1U << 24U; most += most / 2)
    lengths.push_back(2 + generator() % most);
  for (const DeviceLimits& limits : invented_devices()) {
    for (const std::size_t n : lengths) {
      CAPTURE(n);
      for (const Direction direction : {Direction::forward, Direction::inverse}) {
        const Request request{limits, {}, direction};
        const Sizes shape{20, n};
        for (const Schedule& schedule :
             {make_schedule(Fft{shape}, request), make_schedule(Rfft{shape}, request),
              make_schedule(Dct{shape}, request)}) {
          check_limits(schedule, limits);
          if (schedule.passes.size() == 1) CHECK(schedule.scratch_bytes == 0);
          if (rough_part(n, 13) > 1) continue;
          CHECK(schedule.scratch_bytes <= data_bytes(schedule));
        }
      }
    }
  }
}

TEST_CASE("padded real arrays whose axes stay whole run in place without scratch") {
  for (const Sizes& shape : {Sizes{8, 96, 128}, Sizes{8, 96, 96, 96}, Sizes{8, 5, 6, 9}}) {
    Rfft problem{.shape = shape, .axes = {1, 2}};
    if (shape.size() == 4) problem.axes.push_back(3);
    problem.input.strides = padded_strides(problem);
    for (const Direction direction : {Direction::forward, Direction::inverse}) {
      const Schedule schedule =
          make_schedule(problem, {large_gpu, {}, direction, Placement::in_place});
      INFO(describe(schedule));
      CHECK(schedule.passes.size() <= 2);
      CHECK(schedule.scratch_bytes == 0);
    }
  }
}

TEST_CASE("scratch is no larger than the data, whichever axes are in pieces") {
  const std::vector<Sizes> shapes{{256, 256, 256},  {1, 4096, 4096}, {8192, 8192, 64},
                                  {1, 1, 59049},    {3, 5, 1 << 22}, {1, 44100, 44100},
                                  {50625, 2, 50625}};
  for (const DeviceLimits& limits : invented_devices()) {
    for (const Sizes& shape : shapes) {
      for (const Request& request : each_way(limits)) {
        const std::vector<int> axes{0, 1, 2};
        for (const Schedule& schedule :
             {make_schedule(Fft{shape, axes}, request), make_schedule(Rfft{shape, axes}, request),
              make_schedule(Rfft{shape, {2, 1}}, request),
              make_schedule(Dct{shape, axes, 2}, request),
              make_schedule(Dst{shape, axes, 4}, request)}) {
          INFO(describe(schedule));
          CHECK(schedule.scratch_bytes <= data_bytes(schedule));
        }
      }
    }
  }
}

TEST_CASE("a type I transform in pieces keeps half of its columns, and one more") {
  for (const Request& request : each_way(large_gpu)) {
    for (const Schedule& schedule : {make_schedule(Dct{{4, 65537}, {1}, 1}, request),
                                     make_schedule(Dst{{4, 65535}, {1}, 1}, request)}) {
      CHECK(schedule.scratch_bytes <= data_bytes(schedule) + data_bytes(schedule) / 64);
    }
  }
}

TEST_CASE("a scale that the precision cannot hold is refused") {
  for (const double scale : {1e39, 1e-46, std::numeric_limits<double>::quiet_NaN()}) {
    CHECK_THROWS_WITH_AS(make_schedule(Fft{.shape = {2}, .scale = scale}, {cpu}),
                         doctest::Contains("scale"), InvalidArgument);
  }
}

TEST_CASE("the limit on length holds for the transform that a DCT-I is made of") {
  // 2^28 - 1 has the prime factor 127.
  CHECK_THROWS_WITH_AS(make_schedule(Dct{.shape = {1U << 28U}, .type = 1}, {large_gpu}),
                       doctest::Contains("2^26"), InvalidArgument);
}

TEST_CASE("a CPU does not add a launch to a small problem to fill its lanes") {
  for (const Sizes& shape : {Sizes{1, 36}, Sizes{1, 256}, Sizes{4, 100}}) {
    CHECK(make_schedule(Fft{shape}, {cpu}).passes.size() == 1);
    CHECK(make_schedule(Rfft{shape}, {cpu}).passes.size() == 1);
  }
}

TEST_CASE("only transformed axes count towards the rank") {
  CHECK(passes(Sizes(20, 2), {0, 19}) == 1);
  CHECK_THROWS_WITH_AS(passes(Sizes(9, 2), {0, 1, 2, 3, 4, 5, 6, 7, 8}),
                       doctest::Contains("1 to 8"), InvalidArgument);
}

TEST_CASE("a large GPU takes the fewest passes") {
  CHECK(passes({4096, 16384}, {1}) == 1);
  CHECK(passes({4, 1U << 22U}, {1}) == 2);
  CHECK(passes({1U << 27U}, {0}) == 3);
  for (const std::size_t prime : Sizes{127, 1009, 4099, 10007})
    CHECK(passes({1000, prime}, {1}) == 1);
  CHECK(passes({64, 1000003}, {1}) == 3);
  CHECK(passes({1000, 64, 64}, {1, 2}) == 1);
  CHECK(passes({1000, 16, 16, 16}, {1, 2, 3}) == 1);
  CHECK(passes({8, 128, 128, 128}, {1, 2, 3}) == 2);
}

TEST_CASE("padding clears the bank conflicts of FFTs of 4^k points") {
  for (const std::size_t n : Sizes{16, 64, 256, 1024, 4096, 16384}) {
    CAPTURE(n);
    CHECK(bank_conflicts(make_schedule(Fft{.shape = {65536, n}}, {large_gpu}).passes[0]) == 0);
  }
}

TEST_CASE("the batch, the direction and the norm change no source") {
  for (const DeviceLimits& limits : {large_gpu, cpu}) {
    const auto source = [&](std::size_t batch, Direction direction, Norm norm) {
      const Fft fft{.shape = {batch, 256}, .norm = norm};
      return generate(make_schedule(fft, {limits, {}, direction}).passes[0]).source;
    };
    CHECK(source(65536, Direction::forward, Norm::backward) ==
          source(100003, Direction::inverse, Norm::ortho));
  }
}

TEST_CASE("radices are few and even") {
  CHECK(choose_radices(4096, 16) == Sizes{16, 16, 16});
  CHECK(choose_radices(512, 16) == Sizes{8, 8, 8});
  CHECK(choose_radices(1000, 16) == Sizes{10, 10, 10});
  CHECK(choose_radices(34, 8) == Sizes{2, 17});
}

TEST_CASE("tuning that makes no sense is refused by name") {
  const auto plan = [](const Tuning& tuning) { make_schedule(Fft{.shape = {64}}, {cpu, tuning}); };
  CHECK_THROWS_WITH_AS(plan({.lanes = 3}), doctest::Contains("tuning.lanes"), InvalidArgument);
  CHECK_THROWS_WITH_AS(plan({.max_radix = 1}), doctest::Contains("tuning.max_radix"),
                       InvalidArgument);
}

}  // namespace
}  // namespace papilio::detail
