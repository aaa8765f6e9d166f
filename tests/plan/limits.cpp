// Each limit of docs/limits.md, at its edge and just past it, and sizes whose products wrap.

#include <array>
#include <cstdint>
#include <functional>
#include <numeric>

#include <doctest/doctest.h>

#include <papilio/papilio.hpp>

#include "plan/arithmetic.hpp"
#include "plan/planner.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t two_to(unsigned power) { return std::size_t{1} << power; }

/// Each makes a product of zero, of one or of a few with itself or with a small length.
constexpr std::array wrapping{two_to(62), two_to(63), two_to(63) + 1, SIZE_MAX - 1, SIZE_MAX};

template <typename Problem>
Schedule plan(const Problem& problem) {
  return make_schedule(problem, {{.local_bytes = two_to(17), .max_group_size = 1024}});
}

void check_past(const std::function<void(std::size_t)>& attempt, std::size_t size,
                const char* words = "") {
  INFO("at ", size);
  CHECK_THROWS_WITH_AS(attempt(size), doctest::Contains(words), InvalidArgument);
}

void check_edge(const std::function<void(std::size_t)>& attempt, std::size_t most,
                const char* words) {
  INFO("the edge is ", most);
  CHECK_NOTHROW(attempt(most));
  check_past(attempt, most + 1, words);
}

/// The same for a size that allocates nothing, and so can be far past the edge.
void check_size(const std::function<void(std::size_t)>& attempt, std::size_t most,
                const char* words) {
  check_edge(attempt, most, words);
  check_past(attempt, 0);
  for (const std::size_t size : wrapping) check_past(attempt, size);
}

std::vector<int> first_axes(std::size_t count) {
  std::vector<int> axes(count);
  std::iota(axes.begin(), axes.end(), 0);
  return axes;
}

TEST_CASE_TEMPLATE("the limits of a Fourier transform", Problem, Fft, Rfft, Dct, Dst) {
  check_edge([](std::size_t rank) { plan(Problem{Sizes(rank, 1)}); }, 64, "1 to 64");
  check_edge([](std::size_t count) { plan(Problem{Sizes(9, 2), first_axes(count)}); }, 8, "1 to 8");
  check_size([](std::size_t length) { plan(Problem{{length}}); }, two_to(30), "2^30");
  check_size([](std::size_t batch) { plan(Problem{{batch, 1024}}); }, two_to(30), "2^40");
  check_past([](std::size_t batch) { plan(Problem{{batch, batch, 4}}); }, two_to(32), "2^40");

  const auto strided = [](std::size_t stride) {
    plan(Problem{.shape = {2, 2}, .output = {{stride, 1}}});
  };
  check_edge(strided, two_to(40) - 1, "output.strides");
  for (const std::size_t stride : wrapping) check_past(strided, stride, "output.strides");
}

TEST_CASE("the limit on a length with a large prime factor") {
  CHECK_NOTHROW(plan(Fft{{two_to(26) - 1}}));
  CHECK_THROWS_WITH_AS(plan(Fft{{two_to(26) + 1}}), doctest::Contains("2^26"), InvalidArgument);
}

TEST_CASE("shapes and strides are not made of sizes that wrap") {
  const auto strides = [](std::size_t n) { std::ignore = padded_strides({{2, n, 2}}); };
  check_size(strides, two_to(38), "2^40");
}

TEST_CASE("the limits of a Hadamard transform") {
  check_size([](std::size_t n) { plan(Hadamard{.batch = n, .size = 1024}); }, two_to(30), "2^40");
  check_size([](std::size_t n) { plan(Hadamard{.size = n}); }, two_to(40), "size");
  for (const std::size_t group : wrapping) {
    check_past([](std::size_t n) { plan(Hadamard{.size = 8, .group = n}); }, group, "group");
  }
  const auto outer = [](std::size_t order) {
    plan(Hadamard{.size = order, .outer = std::vector<std::int8_t>(order * order, 1)});
  };
  check_edge(outer, 256, "256 at most");
}

TEST_CASE("the limits of a convolution") {
  const auto over = [](std::size_t count) {
    plan(Convolution{Sizes(4, 2), Sizes(4, 2), first_axes(count)});
  };
  check_edge(over, 3, "1 to 3");
  check_size([](std::size_t n) { plan(Convolution{{n}, {3}}); }, two_to(28), "shape");
  check_size([](std::size_t k) { plan(Convolution{{3}, {k}}); }, two_to(28), "filter_shape");
  const auto batch = [](std::size_t n) { std::ignore = output_shape({{n, 1024}, {1, 1}}); };
  check_size(batch, two_to(30), "2^40");
}

TEST_CASE("a convolution's small result does not hide an array of 2^84 elements") {
  const Sizes huge(3, two_to(28));
  CHECK_THROWS_WITH_AS(plan(Convolution{huge, huge, {0, 1, 2}, Mode::valid}),
                       doctest::Contains("(268435456, 268435456, 268435456)"), InvalidArgument);
}

TEST_CASE("the limits of a learned butterfly") {
  const auto with = [](auto field) {
    return [field](std::size_t value) {
      Butterfly layer{.in_size = 1024};
      layer.*field = value;
      plan(layer);
    };
  };
  check_size(with(&Butterfly::in_size), two_to(24), "in_size");
  check_size(with(&Butterfly::width), two_to(24), "width");
  check_size(with(&Butterfly::out_size), two_to(28), "out_size");
  check_size(with(&Butterfly::groups), two_to(18), "groups");
  check_size(with(&Butterfly::blocks), 64, "blocks");
  check_size(with(&Butterfly::batch), two_to(30), "2^40");
  check_size(with(&Butterfly::columns), two_to(30), "2^40");
}

TEST_CASE("the limits of a Monarch layer") {
  constexpr std::size_t most = INT32_MAX;
  const auto shape = [](const Monarch& layer) { std::ignore = monarch_shapes(layer); };
  check_size([&](std::size_t n) { shape({.batch = n, .in_size = 1}); }, most, "batch");
  check_size([&](std::size_t n) { shape({.in_size = n, .blocks = most}); }, most, "in_size");
  check_size([&](std::size_t n) { shape({.in_size = 1, .blocks = n}); }, most, "blocks");
  const auto rows = [&](std::size_t n) {
    shape({.in_size = 1, .shapes = MonarchShapes{{2, n, 2}, {2, 1, n}}});
  };
  check_size(rows, most / 4, "first factor");
}

TEST_CASE("the limits of a fit") {
  check_size([](std::size_t n) { check_fit(n, 2); }, two_to(18), "rows");
  check_size([](std::size_t n) { check_fit(2, n); }, two_to(18), "columns");
  check_size([](std::size_t n) { check_fit(2, 2, {.width = n}); }, two_to(18), "width");
  check_size([](std::size_t n) { check_fit(n, two_to(14)); }, two_to(13), "2^27");
}

TEST_CASE("the limits of a device's description and of a tuning") {
  const auto check_field = [](const auto& attempt, const char* name) {
    check_edge(attempt, two_to(32), name);
    for (const std::size_t size : wrapping) check_past(attempt, size, name);
  };
  for (const auto field : {&DeviceLimits::local_bytes, &DeviceLimits::max_group_size,
                           &DeviceLimits::compute_units, &DeviceLimits::registers}) {
    const auto attempt = [&](std::size_t size) {
      Request request;
      request.limits.*field = size;
      make_schedule(Fft{{4, 1000}}, request);
    };
    check_field(attempt, "limits.");
  }
  for (const auto field : {&Tuning::tile_bytes, &Tuning::lag_bytes}) {
    const auto attempt = [&](std::size_t size) {
      Request request;
      request.tuning.*field = size;
      make_schedule(Fft{{4, 1000}}, request);
    };
    check_field(attempt, "tuning.");
  }
}

TEST_CASE("a convolution of two points needs no local memory") {
  CHECK_NOTHROW(make_schedule(Convolution{{2}, {1}}, {{.local_bytes = 0}}));
}

TEST_CASE("an embedded function's group is within the device's") {
  const auto group = [](std::size_t size) {
    std::ignore = embed(Fft{{8}}, {}, {.name = "f", .group_size = size});
  };
  check_size(group, DeviceLimits{}.max_group_size, "group_size");
}

}  // namespace
}  // namespace papilio::detail
