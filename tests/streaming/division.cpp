#include "runtime/division.hpp"

#include <doctest/doctest.h>
#include <papilio/error.hpp>

namespace papilio::detail {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// Of complex f32 arrays, with scratch as large as one of them.
Division division_of(const Fft& problem, std::size_t memory_bytes) {
  const Batch batch = batch_of(problem, Direction::forward);
  const auto overhead = [&](const Sizes& lengths) {
    return Overhead{{batch.part(batch.input, lengths).extent().bytes()}};
  };
  Device device;
  device.memory_bytes = memory_bytes;
  return divide({batch, batch.input.extent(), batch.output.extent(), overhead(batch.lengths())},
                overhead, device);
}

}  // namespace

TEST_CASE("a small call stays whole, and a large one is cut so that its transfers overlap") {
  CHECK(division_of({.shape = {64, 1024}}, 1024 * mebibyte).chunks() == 1);
  const Division large = division_of({.shape = {8192, 1024}}, 1024 * mebibyte);
  CHECK(large.fits);
  CHECK(large.chunks() == 16);
  CHECK(large.in_flight > 2);
}

TEST_CASE("columns are not cut into short runs unless they must be") {
  const Fft columns{.shape = {65536, 128}, .axes = {0}};
  CHECK(division_of(columns, 1024 * mebibyte).chunks() == 1);
  CHECK(division_of(columns, 256 * mebibyte).chunks() > 1);
}

TEST_CASE("the chunks in flight fit the device's memory, though each allocation would anyway") {
  for (const std::size_t memory : {3, 4, 7, 20, 100}) {
    const Division division = division_of({.shape = {37, 131072}}, memory * mebibyte);
    CHECK_FALSE(division.fits);
    CHECK((2 * division.in_flight + 1) * division.lengths.front() <= memory);
  }
  CHECK_THROWS_WITH_AS(division_of({.shape = {37, 131072}}, 2 * mebibyte),
                       doctest::Contains("has 2097152 in all"), Unsupported);
}

}  // namespace papilio::detail
