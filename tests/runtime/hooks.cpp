#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

/// A transform of one point changes nothing, so it shows just what the hooks do.
struct Identity {
  Engine engine;
  Hook affine{
      "float affine(float x, ulong i, __global const float* a, float b) { return a[i] * x + b; }",
      "affine",
      {"__global const float*", "float"}};
  Tensor slopes{engine, std::vector{1.F, 2.F, 3.F}};

  [[nodiscard]] Transform plan(const Hooks& hooks) const {
    return engine.plan(Hadamard{.batch = 3, .size = 1}, hooks);
  }

  static std::vector<float> of_ones(const Transform& transform) {
    std::vector<float> values(3, 1);
    transform.forward(values, values);
    return values;
  }
};

}  // namespace

TEST_SUITE("hooks") {
  TEST_CASE_FIXTURE(Identity, "copies of a plan pass their own arguments, and keep them alive") {
    const Transform unbound = plan({.load = affine});
    const Transform first = unbound.with({slopes, 10.F});
    slopes = Tensor(engine, std::vector{4.F, 5.F, 6.F});
    const Transform second = first.with({slopes, 20.F});
    CHECK(of_ones(first) == std::vector{11.F, 12.F, 13.F});
    CHECK(of_ones(second) == std::vector{24.F, 25.F, 26.F});
    CHECK_REFUSED(of_ones(unbound), "argument");
  }

  TEST_CASE_FIXTURE(Identity, "one function serves as both hooks, whose arguments come in turn") {
    const Transform both = plan({.load = affine, .store = affine});
    CHECK(of_ones(both.with({slopes, 1.F, slopes, 100.F})) == std::vector{102.F, 106.F, 112.F});
  }

  TEST_CASE_FIXTURE(Identity, "an argument may be an integer or a vector") {
    const Hook pick{
        "float pick(float x, ulong i, int at, float2 v) { return i == at ? v.y : v.x; }",
        "pick",
        {"int", "float2"}};
    CHECK(of_ones(plan({.store = pick}).with({1, cl_float2{{7, 8}}})) ==
          std::vector{7.F, 8.F, 7.F});
  }

  TEST_CASE_FIXTURE(Identity, "arguments that do not suit the parameters are refused") {
    const Transform transform = plan({.load = affine});
    const Tensor foreign(Engine(), real_f32, 3);
    CHECK_REFUSED(transform.with({slopes}), "argument");
    CHECK_REFUSED(transform.with({slopes, 1.F, 2.F}), "argument");
    CHECK_REFUSED(transform.with({cl_ulong{1}, 1.F}), "argument");
    CHECK_REFUSED(transform.with({slopes, slopes}), "argument");
    CHECK_REFUSED(transform.with({slopes, 1.0}), "argument");
    CHECK_REFUSED(transform.with({slopes, 1}), "argument");
    CHECK_REFUSED(transform.with({foreign, 1.F}), "context");
    CHECK_REFUSED(transform.with({Buffer(Buffer(slopes).memory, 1), 1.F}), "offset");
  }

  TEST_CASE_FIXTURE(Identity, "a hook that does not compile is named, with its own line") {
    const Hook broken{"float f(float x, ulong i) {\n  x += 1;\n  return x * undeclared;\n}", "f"};
    CHECK_REFUSED(plan({.load = broken}), "undeclared");
    CHECK_REFUSED(plan({.load = broken}), "load_hook:3");
    CHECK_REFUSED(plan({.load = affine, .store = broken}), "store_hook:3");
    CHECK_REFUSED(plan({.load = {affine.source, "misspelt", affine.parameters}}), "misspelt");
    CHECK_REFUSED(plan({.load = {affine.source, "affine"}}), "affine");
  }

  TEST_CASE_FIXTURE(Identity, "hooks that cannot be run are refused") {
    CHECK_REFUSED(plan({.load = {affine.source, ""}}), "function");
    CHECK_REFUSED(plan({.store = affine, .stores_real = true}), "stores_real");
    CHECK_REFUSED(engine.plan(Fft{.shape = {8}}, Hooks{.stores_real = true}), "stores_real");
    const Hooks backward{.load = affine, .direction = Direction::backward};
    CHECK_REFUSED(engine.plan(Butterfly{.in_size = 8}, backward), "forward");
    CHECK_REFUSED(engine.plan(Convolution{.shape = {8}, .filter_shape = {2}}, backward), "forward");
  }

  TEST_CASE_FIXTURE(Identity, "a parameter may be constant, or a struct of the hook's own") {
    const Hook shift{
        "typedef struct { float by; } Point;\n"
        "float shift(float x, ulong i, float const gain, Point p) { return x * gain + p.by; }",
        "shift",
        {"float const", "Point"}};
    struct Point {
      float by;
    };
    CHECK(of_ones(plan({.store = shift}).with({2.F, Point{3}})) == std::vector{5.F, 5.F, 5.F});
  }

  TEST_CASE("a hook may use the names that papilio's kernels do") {
    const Hook load{R"(
      #define LANES 3
      #define EACH_VALUE 1
      #define lo 20
      #define aligned 1
      typedef float2 Value;
      typedef struct { float Real; } Tile;
      __constant float RADIX = 2;
      float point(Tile tile) { return tile.Real * RADIX; }
      Value multiply(Value v, ulong share) {
        const Tile tile = {LANES - EACH_VALUE};
        return v * point(tile);
      }  // No newline follows.)",
                    "multiply"};
    const Hook store{"float2 add(float2 value, ulong index) { return value / 4; }", "add"};
    const Engine engine;
    const Values rows = random_values(complex_f32, 3UL * 16);
    const GuardedArray data(engine, complex_f32, rows);
    engine.plan(Fft{.shape = {3, 16}}, Hooks{load, store})
        .forward(engine.queue(), data, data)
        .wait();
    check_spectra(data.read(), rows, 16);
  }
}

}  // namespace papilio::test
