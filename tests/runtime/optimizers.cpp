#include <cmath>
#include <limits>

#include <boost/compute/user_event.hpp>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

/// One real parameter, and what PyTorch's optimizers remember about it.
struct Parameter {
  long double value = 0;
  long double mean = 0;
  long double mean_square = 0;

  void update(const Sgd& rule, long double gradient, int) {
    mean = rule.momentum * mean + gradient + rule.weight_decay * value;
    value -= rule.rate * mean;
  }

  void update(const Adam& rule, long double gradient, int step) {
    mean = rule.beta1 * mean + (1.0L - rule.beta1) * gradient;
    mean_square = rule.beta2 * mean_square + (1.0L - rule.beta2) * gradient * gradient;
    const auto unbiased = [&](long double moment, long double beta) {
      return moment / (1 - std::pow(beta, step));
    };
    value -= rule.rate * (rule.weight_decay * value +
                          unbiased(mean, rule.beta1) /
                              (std::sqrt(unbiased(mean_square, rule.beta2)) + rule.epsilon));
  }
};

/// Takes some steps with a falling rate. The two parts of a complex number are two parameters.
template <typename Rule>
void check_steps(const Engine& engine, Rule rule, ElementType type, std::size_t count) {
  constexpr int steps = 6;
  Optimizer optimizer(engine, rule, type, count);
  Values expected = random_values(type, count);
  const GuardedArray parameters(engine, type, expected, 1);
  std::vector<std::pair<Parameter, Parameter>> host;
  for (const auto& value : expected)
    host.emplace_back(Parameter{value.real()}, Parameter{value.imag()});

  for (int step = 1; step <= steps; ++step) {
    CAPTURE(step);
    const Values slopes = random_values(type, count, step + 1);
    const GuardedArray gradient(engine, type, slopes, 3);
    optimizer.step(engine.queue(), parameters, gradient).wait();
    for (std::size_t i = 0; i < count; ++i) {
      host[i].first.update(rule, slopes[i].real(), step);
      host[i].second.update(rule, slopes[i].imag(), step);
      expected[i] = {host[i].first.value, host[i].second.value};
    }
    // A step rounds the parameter twice, and the smaller change a few times more.
    const double roundoff = type.scalar == Scalar::f64 ? reference::unit_roundoff<double>
                                                       : reference::unit_roundoff<float>;
    CHECK(reference::relative_error(parameters.read(), expected) <= 2 * step * roundoff);
    CHECK(gradient.read() == slopes);
    optimizer.set_rate(rule.rate *= 0.75);
  }
}

}  // namespace

TEST_SUITE("optimizers") {
  TEST_CASE("SGD follows PyTorch's formulas") {
    const Engine engine;
    check_steps(engine, Sgd{}, real_f32, 1);
    check_steps(engine, Sgd{.rate = 0.2, .momentum = 0.9, .weight_decay = 0.1}, complex_f32, 1001);
    check_steps(invented_gpu(1 << 10, 96), Sgd{.rate = 0.2, .weight_decay = 0.1},
                {scalars_of(engine).back()}, 20'011);
  }

  TEST_CASE("Adam follows PyTorch's formulas") {
    const Engine engine;
    check_steps(engine, Adam{.rate = 0.2}, real_f32, 20'011);
    check_steps(invented_gpu(),
                Adam{.rate = 0.2, .beta1 = 0.5, .beta2 = 0.8, .epsilon = 0.01, .weight_decay = 0.1},
                {scalars_of(engine).back(), true}, 1001);
    check_steps(engine, Adam{.rate = 0.2, .beta1 = 0, .beta2 = 0}, real_f32, 33);
  }

  TEST_CASE("Adam leaves a parameter whose gradient is always zero") {
    const Engine engine;
    const GuardedArray parameters(engine, real_f32, Values{3, -5});
    const GuardedArray gradient(engine, real_f32, Values(2));
    Optimizer(engine, Adam{}, real_f32, 2).step(engine.queue(), parameters, gradient).wait();
    CHECK(parameters.read() == Values{3, -5});
  }

  TEST_CASE("a step waits for its events, and for the step before it") {
    const Engine engine;
    Optimizer optimizer(engine, Sgd{.rate = 0.5, .momentum = 0.5}, real_f32, 2);
    const compute::command_queue queue = unordered_queue(engine);
    compute::user_event gate{compute::context(engine.context())};
    const GuardedArray parameters(engine, real_f32, Values{3, -5});
    GuardedArray gradient(engine, real_f32, 2);

    optimizer.step(queue, parameters, gradient, {gate.get()});
    const Event second = optimizer.step(queue, parameters, gradient);
    gradient.write({4, 8});
    gate.set_status(CL_COMPLETE);
    second.wait();
    CHECK(parameters.read() == Values{-2, -15});
  }

  TEST_CASE("an optimizer's bad settings and arguments are named") {
    const Engine engine;
    constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
    CHECK_REFUSED(Optimizer(engine, Sgd{.rate = -1}, real_f32, 4), "rate");
    CHECK_REFUSED(Optimizer(engine, Sgd{.momentum = -1}, real_f32, 4), "momentum");
    CHECK_REFUSED(Optimizer(engine, Sgd{.weight_decay = not_a_number}, real_f32, 4),
                  "weight_decay");
    CHECK_REFUSED(Optimizer(engine, Adam{.beta1 = 1}, real_f32, 4), "beta1");
    CHECK_REFUSED(Optimizer(engine, Adam{.beta2 = -0.1}, real_f32, 4), "beta2");
    CHECK_REFUSED(Optimizer(engine, Adam{.epsilon = -1}, real_f32, 4), "epsilon");
    CHECK_REFUSED(Optimizer(engine, Adam{}, {Scalar::bf16}, 4), "f32");
    CHECK_REFUSED(Optimizer(engine, Adam{}, real_f32, 0), "elements");

    Optimizer optimizer(engine, Adam{}, real_f32, 4);
    const Tensor sound(engine, real_f32, 4);
    const Tensor small(engine, real_f32, 3);
    CHECK_REFUSED(optimizer.set_rate(not_a_number), "rate");
    CHECK_REFUSED(optimizer.step(engine.queue(), small, sound), "parameters is too small");
    CHECK_REFUSED(optimizer.step(engine.queue(), sound, small), "gradient is too small");
    CHECK_REFUSED(optimizer.step(engine.queue(), sound, {}), "gradient");
    CHECK_REFUSED(optimizer.step(engine.queue(), sound, sound), "overlap");
  }
}

}  // namespace papilio::test
