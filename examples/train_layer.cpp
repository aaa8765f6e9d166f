// Trains a layer to imitate another with Adam. Weights, gradients and data stay on the device, and
// the host only queues the steps.

#include <cmath>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

#include <papilio/papilio.hpp>

int main() try {
  constexpr std::size_t batch = 64;
  constexpr std::size_t size = 16;
  constexpr papilio::ElementType f32{papilio::Scalar::f32};
  const papilio::Butterfly problem{.batch = batch, .in_size = size, .bias = true};
  const papilio::Engine engine;
  const papilio::Layer layer = engine.plan(problem);
  cl_command_queue queue = engine.queue();  // It runs in order, so no call needs a wait list.

  // The data: random rows, and what a Hadamard transform and a bias make of them.
  std::vector<float> rows(batch * size);
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  for (float& value : rows) value = normal(random);
  const papilio::Tensor in(engine, rows);
  const papilio::Tensor target(engine, f32, rows.size());
  const papilio::Tensor hadamard(
      engine, papilio::hadamard_factors(size, papilio::Norm::ortho).twiddle, f32.scalar);
  const papilio::Tensor ones(engine, std::vector<float>(size, 1));
  layer.forward(queue, {hadamard, ones}, in, target);

  const papilio::Factors start = papilio::initialize(problem, papilio::Init::ortho);
  const papilio::Tensor twiddle(engine, start.twiddle, f32.scalar);
  const papilio::Tensor bias(engine, start.bias, f32.scalar);
  const papilio::Tensor grad_twiddle(engine, f32, start.twiddle.size());
  const papilio::Tensor grad_bias(engine, f32, size);
  papilio::Optimizer twiddle_adam(engine, papilio::Adam{.rate = 0.02}, f32, start.twiddle.size());
  papilio::Optimizer bias_adam(engine, papilio::Adam{.rate = 0.02}, f32, size);

  // The gradient of half the squared error is out - target. A kernel of your own would give that of
  // another loss; here a plain descent step at the rate 1 does the subtraction.
  const papilio::Tensor error(engine, f32, rows.size());
  papilio::Optimizer subtract(engine, papilio::Sgd{.rate = 1}, f32, rows.size());

  double rms = 0;
  for (int step = 0; step <= 400; ++step) {
    layer.forward(queue, {twiddle, bias}, in, error);
    subtract.step(queue, error, target);
    layer.backward(queue, {twiddle, bias}, in, error, {.twiddle = grad_twiddle, .bias = grad_bias});
    twiddle_adam.step(queue, twiddle, grad_twiddle);
    bias_adam.step(queue, bias, grad_bias);
    if (step % 100 == 0) {
      error.read(rows);
      rms = std::sqrt(std::inner_product(rows.begin(), rows.end(), rows.begin(), 0.0) /
                      (batch * size));
      std::cout << "step " << step << ": root mean square error " << rms << '\n';
    }
  }
  return rms < 1e-3 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
