#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

constexpr Probes on_inverse{.direction = Direction::inverse};
constexpr Probes to_real{.stores_real = true};

}  // namespace

TEST_SUITE("hooks") {
  TEST_CASE(
      "hooks cost no pass, see no more of a partial tile than the array, and follow the scale") {
    const Fft problem{.shape = {19, 64}, .scale = -0.3};
    CHECK(check_hooked(invented_gpu(), problem, {}, odd_offsets).passes() == 1);
    CHECK(check_hooked(invented_cpu(32), problem, on_inverse).passes(Direction::inverse) == 1);
  }

  TEST_CASE("the other direction has no hooks") {
    const Engine engine;
    const Fft problem{.shape = {5, 16}};
    const Transform plan = check_hooked(engine, problem, {.store = false});
    check_run(engine, run_of(engine, plan, define(problem), Direction::inverse), out_of_place);
  }

  TEST_CASE("of several passes, the first loads through a hook and the last stores") {
    const Engine engine = tiny_gpu();
    CHECK(check_hooked(engine, Fft{.shape = {3, 512}}, to_real).passes() > 1);
    check_hooked(engine, Fft{.shape = {20, 3, 24}, .axes = {0, 2}}, {}, out_of_place);
  }

  TEST_CASE("the index is row-major whatever the storage") {
    check_hooked(Engine(),
                 Fft{.shape = {7, 30},
                     .scalar = scalars_of(Engine()).back(),
                     .input = {.strides = {1, 9}, .planar = true},
                     .output = {.strides = {70, 2}}},
                 {}, out_of_place);
  }

  TEST_CASE("an index comes modulo its period, whether or not that is a row's length") {
    const Engine engine = tiny_gpu();
    check_hooked(engine, Rfft{.shape = {21, 20}}, {.period = 20}, out_of_place);
    check_hooked(engine, Fft{.shape = {3, 20, 24}, .axes = {1, 2}}, {.period = 24}, out_of_place);
    check_hooked(engine, Convolution{.shape = {3, 300}, .filter_shape = {1, 5}, .mode = Mode::same},
                 {.period = 300}, out_of_place);
  }

  TEST_CASE("frames that overlap each have their own indices") {
    const Rfft frames{.shape = {21, 128}, .input = {.strides = {32, 1}}};
    CHECK(check_hooked(invented_gpu(), frames, to_real).passes() == 1);
  }

  TEST_CASE("real transforms of even and odd lengths, in both directions") {
    const Engine engine = invented_gpu();
    check_hooked(engine, Rfft{.shape = {5, 64}}, on_inverse, out_of_place);
    check_hooked(engine, Rfft{.shape = {5, 45}}, {}, out_of_place);
    check_hooked(Engine(), Rfft{.shape = {5, 45}, .scalar = Scalar::f16}, on_inverse, out_of_place);
  }

  TEST_CASE("lengths that are padded or reordered") {
    const Engine engine = invented_gpu();
    check_hooked(engine, Fft{.shape = {3, 47}, .real_input = true}, {}, out_of_place);
    check_hooked(engine, Fft{.shape = {3, 97}}, {.load = false}, out_of_place);
    check_hooked(engine, Dct{.shape = {5, 32}, .norm = Norm::ortho}, {}, out_of_place);
    check_hooked(engine, Dst{.shape = {5, 15}, .type = 1}, on_inverse, out_of_place);
  }

  TEST_CASE("a Hadamard transform and a layer") {
    check_hooked(Engine(), Hadamard{.batch = 7, .size = 96, .scale = -1}, {}, out_of_place);
    check_hooked(invented_gpu(),
                 Butterfly{.batch = 7, .in_size = 20, .out_size = 70, .bias = true});
  }

  TEST_CASE("a convolution's hooks see neither its padding nor its taps") {
    const Engine engine = invented_gpu();
    check_hooked(engine, Convolution{.shape = {3, 50}, .filter_shape = {3, 21}, .complex = true},
                 to_real, out_of_place);
    check_hooked(engine, Convolution{.shape = {20'001}, .filter_shape = {10}, .mode = Mode::same},
                 {}, out_of_place);
  }
}

}  // namespace papilio::test
