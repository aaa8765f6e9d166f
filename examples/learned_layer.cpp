// Applies a butterfly layer. Its weights would come from training; these reverse a row.

#include <iostream>
#include <vector>

#include <papilio/papilio.hpp>

int main() try {
  const papilio::Butterfly problem{.batch = 1, .in_size = 4, .bias = true};
  const papilio::Engine engine;
  const papilio::Layer layer = engine.plan(problem);

  // The shape is (stacks, blocks, stages, pairs, 2, 2). Every 2×2 matrix here swaps its pair.
  const std::vector<std::size_t> shape = papilio::twiddle_shape(problem);
  std::vector<float> twiddle;
  for (std::size_t matrix = 0; matrix < shape[0] * shape[1] * shape[2] * shape[3]; ++matrix) {
    for (const float entry : {0.0F, 1.0F, 1.0F, 0.0F}) twiddle.push_back(entry);
  }
  const papilio::Tensor matrices(engine, twiddle);
  const papilio::Tensor bias(engine, std::vector<float>(4, 0.5F));

  const std::vector<float> row{1, 2, 3, 4};
  std::vector<float> result(4);
  layer.forward({matrices, bias}, row, result);
  for (const float value : result) std::cout << value << ' ';
  std::cout << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
