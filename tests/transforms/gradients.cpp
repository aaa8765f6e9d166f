#include <algorithm>

#include "support/checks.hpp"
#include "support/devices.hpp"
#include "support/random_problems.hpp"

namespace papilio::test {
namespace {

void check_backward(const Engine& engine, const Butterfly& problem, const Trial& trial = {}) {
  LayerRig(engine, problem, trial).check_backward();
}

constexpr Trial lent_scratch{.in_offset = 1, .out_offset = 3, .own_scratch = true};

/// The gradient of `loss` by central differences in each part of each of `values`, which it reads.
/// A layer is linear in any one value, so a long step is exact, and keeps rounding small.
template <typename Loss>
Values finite_differences(Values& values, const Loss& loss) {
  using Value = Values::value_type;
  Values gradient(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Value middle = values[i];
    for (const Value step : {Value(1, 0), Value(0, 1)}) {
      values[i] = middle + step;
      const long double above = loss();
      values[i] = middle - step;
      gradient[i] += step * ((above - loss()) / 2);
    }
    values[i] = middle;
  }
  return gradient;
}

/// Judges the device's backward by its own forward, without the reference.
void check_finite_differences(const Engine& engine, const Butterfly& problem) {
  const LayerRig rig(engine, problem);
  HostLayer parameters = rig.parameters();
  Values input = rig.input();
  const auto loss = [&] {
    const Values output = rig.forward(parameters, input);
    long double sum = 0;
    for (std::size_t i = 0; i < output.size(); ++i)
      sum += real(conj(rig.grad_output()[i]) * output[i]);
    return sum;
  };
  const HostGradients actual = rig.backward();
  const double bound = reference::error_bound(problem);
  CHECK(reference::relative_error(actual.input, finite_differences(input, loss)) <= bound);
  CHECK(reference::relative_error(actual.twiddle, finite_differences(parameters.twiddle, loss)) <=
        bound);
  CHECK(reference::relative_error(actual.bias, finite_differences(parameters.bias, loss)) <= bound);
}

}  // namespace

TEST_SUITE("gradients") {
  TEST_CASE("real and complex, in both stride orders") {
    for (const Engine& engine : {Engine(), invented_gpu()}) {
      check_backward(engine, {.batch = 37, .in_size = 256});
      check_backward(engine,
                     {.batch = 37,
                      .in_size = 32,
                      .blocks = 2,
                      .stride = Stride::decreasing,
                      .scalar = scalars_of(engine).back(),
                      .complex = true,
                      .bias = true},
                     lent_scratch);
    }
  }

  TEST_CASE("the smallest layer") { check_backward(Engine(), {.in_size = 2, .bias = true}); }

  TEST_CASE("three and five stacks, with padding and truncation") {
    check_backward(Engine(),
                   {.batch = 19, .in_size = 27, .out_size = 75, .blocks = 3, .bias = true},
                   lent_scratch);
    check_backward(
        invented_gpu(4 << 10, 96),
        {.batch = 19, .in_size = 11, .out_size = 70, .complex = true, .conjugate = true});
  }

  TEST_CASE("many tiles for each work-group, and a partial one") {
    check_backward(Engine(), {.batch = 20'011, .in_size = 8, .bias = true});
    check_backward(invented_gpu(4 << 10, 32), {.batch = 5003, .in_size = 32, .bias = true},
                   lent_scratch);
  }

  TEST_CASE("groups and columns") {
    check_backward(
        invented_cpu(16),
        {.batch = 2, .in_size = 12, .out_size = 20, .bias = true, .groups = 3, .columns = 49},
        odd_offsets);
    check_backward(invented_gpu(4 << 10, 1),
                   {.batch = 5, .in_size = 16, .groups = 2, .columns = 3, .transpose = true});
  }

  TEST_CASE("rows that outgrow local memory") {
    Dice dice(1);
    check_backward(tiny_gpu(),
                   {.batch = 3,
                    .in_size = 300,
                    .out_size = 700,
                    .blocks = 2,
                    .bias = true,
                    .input_permutation = dice.permutation(300),
                    .output_permutation = dice.permutation(700)},
                   lent_scratch);
  }

  TEST_CASE("16-bit data") {
    check_backward(Engine(), {.batch = 9, .in_size = 61, .scalar = Scalar::f16, .bias = true},
                   odd_offsets);
    check_backward(invented_gpu(), {.batch = 9,
                                    .in_size = 32,
                                    .out_size = 64,
                                    .scalar = Scalar::bf16,
                                    .complex = true,
                                    .real_output = true});
  }

  TEST_CASE("each subset of the gradients") {
    const LayerRig rig(invented_gpu(), {.batch = 19, .in_size = 7, .out_size = 15, .bias = true},
                       lent_scratch);
    for (unsigned set = 1; set < 8; ++set)
      rig.check_backward({(set & 1) != 0, (set & 2) != 0, (set & 4) != 0});
  }

  TEST_CASE("entries that see only padding or feed only discarded outputs get exactly zero") {
    const LayerRig rig(Engine(), {.batch = 3, .in_size = 2, .out_size = 1, .width = 8});
    // The one output takes two entries of the first stage, and one of each of the other two.
    const Values gradient = rig.backward().twiddle;
    CHECK(std::ranges::count(gradient, 0.0L) == std::ssize(gradient) - 4);
  }

  TEST_CASE("the gradients are those of finite differences") {
    const Engine engine;
    const Scalar scalar = scalars_of(engine).back();
    Dice dice(2);
    check_finite_differences(engine, {.batch = 2,
                                      .in_size = 7,
                                      .out_size = 11,
                                      .blocks = 2,
                                      .scalar = scalar,
                                      .complex = true,
                                      .bias = true});
    check_finite_differences(invented_gpu(), {.batch = 2,
                                              .in_size = 3,
                                              .out_size = 6,
                                              .blocks = 2,
                                              .scalar = scalar,
                                              .complex = true,
                                              .bias = true,
                                              .groups = 2,
                                              .columns = 2,
                                              .transpose = true,
                                              .conjugate = true,
                                              .real_input = true,
                                              .input_permutation = {2, 0, 1},
                                              .output_permutation = dice.permutation(6)});
  }

  TEST_CASE("scratch does not grow with the number of blocks") {
    const Engine engine = invented_gpu();
    const auto scratch_for = [&](std::size_t blocks) {
      return engine.plan(Butterfly{.batch = 4096, .in_size = 16, .blocks = blocks})
          .scratch_bytes(Direction::backward);
    };
    CHECK(scratch_for(32) == scratch_for(8));
  }
}

}  // namespace papilio::test
