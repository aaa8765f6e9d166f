#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

/// Runs a batch of whole tiles, and then one that ends in a partial tile at an odd offset.
void check_policy(WriteBack policy, std::string_view name, std::size_t fft_length) {
  const Engine engine = invented_gpu();
  for (const std::size_t batch : {1024, 1027}) {
    Trial trial = batch % 2 == 0 ? Trial{} : odd_offsets;
    trial.tuning.write_back = policy;
    CHECK(contains(check(engine, Fft{.shape = {batch, fft_length}}, trial).explain(), name));
    CHECK(contains(check(engine, Hadamard{.batch = batch, .size = 64}, trial).explain(), name));
  }
}

}  // namespace

TEST_SUITE("write-back") {
  TEST_CASE("direct") { check_policy(WriteBack::direct, "direct", 128); }
  TEST_CASE("striped") { check_policy(WriteBack::striped, "striped", 128); }
  // A work-item must end with adjacent values, as it does when it holds a whole transform.
  TEST_CASE("vectorised") { check_policy(WriteBack::vectorised, "vectorised", 4); }
  TEST_CASE("transposed") { check_policy(WriteBack::transposed, "transposed", 128); }

  TEST_CASE("a CPU streams an array that outgrows its cache, whether or not it is aligned") {
    const auto streams = [](const Plan& plan) { return contains(plan.explain(), "streamed"); };
    const Engine engine = invented_cpu(64);
    const Fft rows{.shape = {35, 64}};
    Fft columns{.shape = {12, 160}, .axes = {0}};
    CHECK(streams(check(engine, rows)));
    CHECK(streams(check(engine, rows, odd_offsets)));
    CHECK(streams(check_hooked(engine, rows)));
    CHECK(streams(check(invented_cpu(32), columns)));
    columns.output.planar = true;
    CHECK(streams(check(engine, columns)));
    CHECK(!streams(engine.plan(Fft{.shape = {3, 64}})));
    CHECK(!streams(engine.plan(Fft{.shape = {35, 60}})));
  }

  TEST_CASE("every policy stops at the end of a truncated row") {
    const Engine engine = invented_gpu();
    for (const WriteBack policy :
         {WriteBack::direct, WriteBack::striped, WriteBack::vectorised, WriteBack::transposed}) {
      check(engine,
            Butterfly{.batch = 37,
                      .in_size = 32,
                      .out_size = 27,
                      .stride = Stride::decreasing,
                      .bias = true},
            {.tuning = {.write_back = policy}});
    }
  }
}

}  // namespace papilio::test
