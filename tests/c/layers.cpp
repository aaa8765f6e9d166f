#include "rig.hpp"

namespace papilio::test {
namespace {

TEST_CASE_FIXTURE(Rig, "a butterfly runs forward and backward") {
  const papilio_butterfly problem{.batch = 2, .in_size = 8, .bias = true};
  const auto layer = make<papilio_plan>(papilio_plan_butterfly, engine, &problem, nullptr);
  const Layer judge = cpp.plan(Butterfly{.batch = 2, .in_size = 8, .bias = true});
  Sizes shape(6);
  succeed(papilio_twiddle_shape, &problem, shape.data());
  CHECK(shape == Sizes{1, 1, 3, 4, 2, 2});

  const Array twiddle = random(48, 2);
  const Array bias = random(8, 3);
  const papilio_weights weights{twiddle, bias};
  const Array in = random(16);
  const Array out = zeros(16);
  Floats expected(16);
  judge.forward({twiddle, bias}, in.read(), expected);
  succeed(papilio_butterfly_forward, layer, queue, &weights, in, out, nullptr);
  CHECK(out.read() == expected);
  Floats on_host(16);
  succeed(papilio_butterfly_forward_host, layer, &weights, input(in.read()), output(on_host));
  CHECK(on_host == expected);

  const std::vector ours{zeros(16), zeros(48), zeros(8)};
  const std::vector theirs{zeros(16), zeros(48), zeros(8)};
  const papilio_gradients gradients{ours[0], ours[1], ours[2]};
  succeed(papilio_butterfly_backward, layer, queue, &weights, in, out, &gradients, nullptr);
  judge.backward(queue, {twiddle, bias}, in, out, {theirs[0], theirs[1], theirs[2]});
  for (std::size_t i = 0; i < ours.size(); ++i) CHECK(ours[i].read() == theirs[i].read());

  std::size_t bytes = 0;
  succeed(papilio_plan_scratch_bytes, layer, PAPILIO_BACKWARD, PAPILIO_OUT_OF_PLACE, &bytes);
  CHECK(bytes == judge.scratch_bytes(Direction::backward));
  CHECK(failure(papilio_butterfly_forward, layer, queue, nullptr, in, out, nullptr) ==
        invalid("weights is null"));
}

TEST_CASE_FIXTURE(Rig, "a Monarch layer runs forward and backward") {
  const papilio_monarch problem{
      .batch = 2, .in_size = 8, .out_size = 14, .shapes = {{2, 3, 4}, {3, 5, 2}}, .bias = true};
  const auto layer = make<papilio_plan>(papilio_plan_monarch, engine, &problem);
  const MonarchLayer judge = cpp.plan(Monarch{.batch = 2,
                                              .in_size = 8,
                                              .out_size = 14,
                                              .shapes = MonarchShapes{{2, 3, 4}, {3, 5, 2}},
                                              .bias = true});

  const Array first = random(24, 2);
  const Array second = random(30, 3);
  const Array bias = random(14, 4);
  const papilio_monarch_weights weights{first, second, bias};
  const Array in = random(16);
  const Array out = zeros(28);
  Floats expected(28);
  judge.forward({first, second, bias}, in.read(), expected);
  succeed(papilio_monarch_forward, layer, queue, &weights, in, out, nullptr);
  CHECK(out.read() == expected);
  Floats on_host(28);
  succeed(papilio_monarch_forward_host, layer, &weights, input(in.read()), output(on_host));
  CHECK(on_host == expected);

  const std::vector ours{zeros(16), zeros(24), zeros(30), zeros(14)};
  const std::vector theirs{zeros(16), zeros(24), zeros(30), zeros(14)};
  const papilio_monarch_gradients gradients{ours[0], ours[1], ours[2], ours[3]};
  succeed(papilio_monarch_backward, layer, queue, &weights, in, out, &gradients, nullptr);
  judge.backward(queue, {first, second, bias}, in, out,
                 {theirs[0], theirs[1], theirs[2], theirs[3]});
  for (std::size_t i = 0; i < ours.size(); ++i) CHECK(ours[i].read() == theirs[i].read());

  std::size_t bytes = 0;
  succeed(papilio_plan_scratch_bytes, layer, PAPILIO_BACKWARD, PAPILIO_OUT_OF_PLACE, &bytes);
  CHECK(bytes == judge.scratch_bytes(Direction::backward));
  papilio_plan* none = nullptr;
  CHECK(failure(papilio_plan_with, layer, nullptr, 0UL, &none)
            .starts_with(invalid("plan is a Monarch layer")));
}

TEST_CASE_FIXTURE(Rig, "optimizers follow their rules") {
  const auto check_steps = [&](auto create, const auto& fields, const auto& rule) {
    const auto optimizer =
        make<papilio_optimizer>(create, engine, &fields, PAPILIO_COMPLEX_F32, 4UL);
    Optimizer judge(cpp, rule, {Scalar::f32, true}, 4);
    const Array ours = random(8);
    const Array theirs = random(8);
    for (unsigned step = 2; step < 5; ++step) {
      const Array gradient = random(8, step);
      succeed(papilio_optimizer_step, optimizer, queue, ours, gradient, nullptr);
      judge.step(queue, theirs, gradient);
      succeed(papilio_optimizer_set_rate, optimizer, 0.1 * step);
      judge.set_rate(0.1 * step);
    }
    CHECK(ours.read() == theirs.read());
  };
  check_steps(papilio_sgd_create, papilio_sgd{}, Sgd{});
  check_steps(papilio_sgd_create, papilio_sgd{0.5, 0.9, 0.1}, Sgd{0.5, 0.9, 0.1});
  check_steps(papilio_adam_create, papilio_adam{}, Adam{});
  check_steps(papilio_adam_create, papilio_adam{0.5, 0.8, 0.7, 0.01, 0.1},
              Adam{0.5, 0.8, 0.7, 0.01, 0.1});
  check_steps(papilio_adam_create, papilio_adam{.beta1 = -0.0}, Adam{.beta1 = 0});
}

}  // namespace
}  // namespace papilio::test
