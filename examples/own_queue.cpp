// Runs a batch of FFTs and their inverses on the program's own queue and buffers, joined by events.
// Boost.Compute owns the OpenCL objects here, and papilio takes them as they are.

#include <complex>
#include <iostream>
#include <vector>

#include <papilio/papilio.hpp>

#include <boost/compute/command_queue.hpp>

namespace compute = boost::compute;

int main() try {
  const compute::device device(papilio::find_device().id);
  const compute::context context(device);
  compute::command_queue queue(context, device);

  constexpr std::size_t rows = 100;
  constexpr std::size_t length = 256;
  const papilio::Engine engine(queue);
  const auto fft = engine.plan(papilio::Fft{.shape = {rows, length}});

  std::vector<std::complex<float>> values(rows * length, {1, 2});
  const std::size_t bytes = values.size() * sizeof(values[0]);
  const compute::buffer signal(context, bytes);
  const compute::buffer spectrum(context, bytes);

  const compute::event written = queue.enqueue_write_buffer_async(signal, 0, bytes, values.data());
  const papilio::Event there = fft.forward(queue, signal, spectrum, {written});
  const papilio::Event back = fft.inverse(queue, spectrum, spectrum, {there});
  queue.enqueue_read_buffer(spectrum, 0, bytes, values.data(), {back});

  std::cout << "(1,2) came back as " << values.back() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
