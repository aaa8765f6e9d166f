#include <limits>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

constexpr Trial lent_scratch{.in_offset = 1, .out_offset = 3, .own_scratch = true};

/// What the device makes of one short real row.
void check_row(Mode mode, bool correlate, const std::vector<float>& signal,
               const std::vector<float>& taps, const std::vector<float>& expected) {
  const Convolution problem{.shape = {signal.size()},
                            .filter_shape = {taps.size()},
                            .mode = mode,
                            .correlate = correlate};
  INFO(name_of(problem));
  const auto wide = [](const auto& values) { return reference::widen<double>(values); };
  CHECK(reference::convolve(problem, wide(signal), wide(taps)) == wide(expected));

  const Convolver convolver = Engine().plan(problem);
  std::vector<float> result(expected.size());
  convolver.forward(convolver.prepare(taps), signal, result);
  CHECK(reference::relative_error(wide(result), wide(expected)) <= reference::error_bound(problem));
}

/// Real rows may be paired into complex ones, which must not let one spoil the other.
void check_nan_stays_in_its_row(const Engine& engine, std::size_t length) {
  Convolution problem{.shape = {4, length}, .filter_shape = {1, length}, .mode = Mode::causal};
  Values signal = random_values(real_f32, 4 * length);
  signal[length + 1] = std::numeric_limits<long double>::quiet_NaN();
  const Values taps = random_taps(problem);
  const GuardedArray filter(engine, real_f32, taps);
  const GuardedArray data(engine, real_f32, signal);
  const Convolver convolver = engine.plan(problem);
  convolver.forward(engine.queue(), convolver.prepare(engine.queue(), filter), data, data).wait();

  const auto other_rows = [&](Values rows) {
    const auto second = rows.begin() + static_cast<std::ptrdiff_t>(length);
    rows.erase(second, second + static_cast<std::ptrdiff_t>(length));
    return rows;
  };
  problem.shape.front() = 3;
  check_convolved(problem, other_rows(data.read()), other_rows(signal), taps);
}

}  // namespace

TEST_SUITE("convolution") {
  TEST_CASE("each mode keeps its own part, and so does the reference") {
    check_row(Mode::full, false, {1, 2, 3}, {1, 10}, {1, 12, 23, 30});
    check_row(Mode::same, true, {1, 2, 3}, {1, 10}, {10, 21, 32});
    check_row(Mode::causal, false, {1, 2}, {1, 10, 100}, {1, 12});
    check_row(Mode::circular, true, {1, 2, 3}, {1, 10}, {21, 32, 13});
    check_row(Mode::same, false, {1, 2}, {1, 10, 100, 1000}, {12, 120});
    check_row(Mode::valid, false, {1, 2}, {1, 10, 100, 1000}, {12, 120, 1200});
  }

  TEST_CASE("rows that fit a tile take one kernel") {
    const Engine engine = invented_gpu();
    const Convolution circular{
        .shape = {19, 512}, .filter_shape = {1, 512}, .mode = Mode::circular, .complex = true};
    CHECK(check(engine, circular, odd_offsets).passes() == 1);
    const Convolution causal{
        .shape = {3, 5, 300}, .filter_shape = {1, 5, 300}, .mode = Mode::causal};
    CHECK(check(engine, causal, odd_offsets).passes() == 1);
  }

  TEST_CASE("longer rows take three") {
    const Convolution problem{.shape = {3, 2000}, .filter_shape = {3, 2000}, .mode = Mode::causal};
    CHECK(check(invented_gpu(8 << 10), problem, lent_scratch).passes() == 3);
  }

  TEST_CASE("a short filter takes one kernel however long the signal") {
    const Convolution problem{.shape = {2, 100'003}, .filter_shape = {1, 32}, .mode = Mode::same};
    CHECK(check(invented_gpu(), problem, lent_scratch).passes() == 1);
  }

  TEST_CASE("a short filter on images with channels last") {
    check(invented_gpu(4 << 10),
          Convolution{.shape = {150, 201, 3}, .filter_shape = {5, 4, 3}, .axes = {0, 1}},
          out_of_place);
  }

  TEST_CASE("a circle of prime length, on a CPU's lanes") {
    check(invented_cpu(32),
          Convolution{.shape = {2, 101, 11},
                      .filter_shape = {2, 101, 1},
                      .axes = {1},
                      .mode = Mode::circular,
                      .correlate = true,
                      .complex = true},
          odd_offsets);
  }

  TEST_CASE("one value, and one tap") {
    const Engine engine;
    check(engine, Convolution{.shape = {70, 1}, .filter_shape = {1, 1}});
    check(engine, Convolution{.shape = {1, 70}, .filter_shape = {9, 1}, .axes = {0, 1}});
  }

  TEST_CASE("16-bit data") {
    check(Engine(), Convolution{.shape = {5, 99}, .filter_shape = {5, 20}, .scalar = Scalar::f16},
          odd_offsets);
  }

  TEST_CASE("4096 points in f64, 39 x 39, and three axes") {
    const Engine engine;
    check(engine, Convolution{.shape = {2, 4096},
                              .filter_shape = {1, 4096},
                              .mode = Mode::circular,
                              .scalar = scalars_of(engine).back(),
                              .complex = true});
    check(engine,
          Convolution{
              .shape = {39, 39}, .filter_shape = {39, 39}, .axes = {0, 1}, .mode = Mode::circular});
    check(engine, Convolution{.shape = {12, 9, 14},
                              .filter_shape = {3, 4, 5},
                              .axes = {0, 1, 2},
                              .mode = Mode::valid});
  }

  TEST_CASE("a NaN stays in its row") {
    check_nan_stays_in_its_row(Engine(), 64);
    check_nan_stays_in_its_row(invented_gpu(), 75);
  }
}

}  // namespace papilio::test
