#include "codegen/footprint.hpp"

#include <set>

#include <doctest/doctest.h>

#include "plan/planner.hpp"

namespace papilio::detail {
namespace {

constexpr std::size_t line = cache_line_bytes / sizeof(float);

std::set<std::size_t> touched_lines(const Pass& pass, const Round& round, const Access& access) {
  std::set<std::size_t> lines;
  for (std::size_t i = 0; i < round.butterflies * round.radix * pass.lanes; ++i) {
    lines.insert((evaluate(access.offset, Counter::lane, i % pass.lanes) +
                  evaluate(access.offset, Counter::value, i / pass.lanes % round.radix) +
                  evaluate(access.offset, Counter::butterfly, i / pass.lanes / round.radix)) /
                 line);
  }
  return lines;
}

void check_footprint(const Pass& pass, const Round& round, const Access& access) {
  const Footprint footprint = footprint_of(access);
  std::set<std::size_t> lines;
  for (std::size_t position = 0; position < footprint.lines; ++position)
    lines.insert(evaluate(footprint.offsets, Counter::position, position) / line);
  CHECK(lines.size() == footprint.lines);
  CHECK(lines == touched_lines(pass, round, access));
}

}  // namespace

TEST_CASE("a CPU prefetches each line of a tile once, and no other") {
  const Request request{.limits = {.local_bytes = 64 << 10, .vector_bytes = 32}};
  for (const Fft& problem : {Fft{.shape = {99, 240}}, Fft{.shape = {3, 1 << 16}},
                             Fft{.shape = {5, 48, 640}, .axes = {1}},
                             Fft{.shape = {99, 64}, .output = {.strides = {128, 1}}}}) {
    for (const Pass& pass : make_schedule(problem, request).passes) {
      check_footprint(pass, pass.rounds.front(), pass.source());
      check_footprint(pass, pass.rounds.back(), pass.target());
    }
  }
}

}  // namespace papilio::detail
