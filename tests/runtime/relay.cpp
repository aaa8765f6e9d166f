#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

constexpr Trial short_lag{
    .tuning = {.max_radix = 8, .first_pass = 16, .max_tile_bytes = 1792, .lag_bytes = 4 << 10},
    .own_scratch = true};

/// PoCL's threads take work-groups in order too, but it mistranslates barriers in branches.
std::optional<Engine> relaying_device() {
  const Engine real;
  DeviceLimits limits = real.device().limits;
  if (limits.shared_cache_bytes == 0) {
    if (!contains(real.device().platform, "Portable")) return std::nullopt;
    limits = {.max_group_size = 1, .shared_cache_bytes = 1 << 20};
  }
  return Engine(real.queue(), limits);
}

bool relays(const Plan& plan, Direction direction = Direction::forward) {
  return contains(plan.explain(direction), "in one launch");
}

}  // namespace

TEST_SUITE("relay") {
  TEST_CASE("passes that share a launch give the same results") {
    const auto engine = relaying_device();
    if (!engine) return;
    CHECK(relays(check(*engine, Fft{.shape = {41, 256}}, short_lag)));
    CHECK(relays(check(*engine, Fft{.shape = {37, 16, 15}, .axes = {1, 2}}, short_lag)));
    const Transform real = check(*engine, padded(Rfft{.shape = {43, 512}}), short_lag);
    CHECK(relays(real));
    CHECK(relays(real, Direction::inverse));
    CHECK(relays(check(*engine, Fft{.shape = {23, 127}}, short_lag)));
  }

  TEST_CASE("so do hooks, 16-bit data, a DCT and a convolution") {
    const auto engine = relaying_device();
    if (!engine) return;
    CHECK(relays(check_hooked(*engine, Fft{.shape = {43, 256}}, {}, short_lag)));
    CHECK(relays(check(*engine, Fft{.shape = {81, 256}, .scalar = Scalar::f16}, short_lag)));
    CHECK(relays(check(*engine, Dct{.shape = {43, 16, 32}, .axes = {1, 2}}, short_lag)));
    const Convolution filtering{
        .shape = {43, 256}, .filter_shape = {1, 256}, .mode = Mode::circular, .complex = true};
    CHECK(relays(check(*engine, filtering, short_lag)));
  }

  TEST_CASE("the scratch holds only the batons that are under way") {
    const auto engine = relaying_device();
    if (!engine) return;
    const Transform plan = engine->plan(Fft{.shape = {4100, 256}}, short_lag.tuning);
    CHECK(plan.scratch_bytes(Placement::in_place) < 32 << 10);
  }

  TEST_CASE("passes keep their own launches where one baton could overwrite another") {
    const auto engine = relaying_device();
    if (!engine) return;
    Fft widening{.shape = {41, 256}};
    widening.output.strides = {300, 1};
    CHECK(relays(check(*engine, widening, short_lag)));
    CHECK(relays(check(*engine, Rfft{.shape = {43, 512}}, short_lag)));
    CHECK(!relays(check(*engine, Fft{.shape = {256, 41}, .axes = {0}}, short_lag)));
  }
}

}  // namespace papilio::test
