// Finds the delay between pairs of signals in one kernel of the program's own, which calls two FFTs
// that papilio has written for it. papilio makes no OpenCL call here but to find the device.

#include <algorithm>
#include <complex>
#include <iostream>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <papilio/papilio.hpp>

#include <boost/compute/command_queue.hpp>

namespace compute = boost::compute;

// A group correlates one pair, and stores nothing but the position of the peak.
constexpr const char* own_source = R"(
#line 1 "find_delay"
float2 times_conjugate(float2 a, float2 b) {
  return (float2)(a.x * b.x + a.y * b.y, a.y * b.x - a.x * b.y);
}

__kernel __attribute__((reqd_work_group_size(fft_pair_GROUP_SIZE, 1, 1)))
void find_delay(__global const float2* pairs, __global int* delays) {
  __local float2 array[ARRAY_SIZE];
  __local int best;
  const int item = get_local_id(0), items = fft_pair_GROUP_SIZE;
  if (item == 0) best = 0;

  pairs += get_group_id(0) * 2 * LENGTH;
  for (int i = item; i < 2 * LENGTH; i += items) array[i] = pairs[i];
  fft_pair(array);
  for (int k = item; k < LENGTH; k += items) {
    array[k] = normalize(times_conjugate(array[LENGTH + k], array[k]));
  }
  inverse_fft(array);

  // A height is at most 1. It goes in the upper bits, and its position in the lower.
  for (int i = item; i < LENGTH; i += items) atomic_max(&best, (int)(array[i].x * 1024) * LENGTH + i);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) delays[get_group_id(0)] = best % LENGTH;
})";

constexpr std::size_t pairs = 100;
constexpr std::size_t length = 500;

/// Pair p is noise, and the same noise p samples later with more noise on top.
std::vector<std::complex<float>> make_pairs() {
  std::mt19937 random(std::random_device{}());
  std::normal_distribution<float> noise;
  std::vector<std::complex<float>> values(pairs * 2 * length);
  for (auto& value : values) value = {noise(random), noise(random)};
  for (std::size_t p = 0; p < pairs; ++p) {
    for (std::size_t i = 0; i < length; ++i)
      values[(2 * p + 1) * length + (i + p) % length] += values[2 * p * length + i];
  }
  return values;
}

int main() try {
  const papilio::Device found = papilio::find_device();
  const auto forward =
      papilio::embed(papilio::Fft{.shape = {2, length}}, found.limits, {.name = "fft_pair"});
  const auto inverse = papilio::embed(papilio::Fft{.shape = {length}}, found.limits,
                                      {.name = "inverse_fft",
                                       .direction = papilio::Direction::inverse,
                                       .group_size = forward.group_size});

  const compute::device device(found.id);
  const compute::context context(device);
  compute::command_queue queue(context, device);
  const auto program = compute::program::build_with_source(
      forward.source + inverse.source + own_source, context,
      "-DLENGTH=" + std::to_string(length) +
          " -DARRAY_SIZE=" + std::to_string(std::max(forward.array_size, inverse.array_size)));

  auto values = make_pairs();
  std::vector<int> delays(pairs);
  const compute::buffer input(context, values.size() * sizeof(values[0]), CL_MEM_COPY_HOST_PTR,
                              values.data());
  const compute::buffer output(context, pairs * sizeof(int));
  compute::kernel kernel(program, "find_delay");
  kernel.set_args(input, output);
  queue.enqueue_1d_range_kernel(kernel, 0, pairs * forward.group_size, forward.group_size);
  queue.enqueue_read_buffer(output, 0, output.size(), delays.data());

  std::size_t right = 0;
  for (std::size_t p = 0; p < pairs; ++p) right += std::cmp_equal(delays[p], p) ? 1 : 0;
  std::cout << right << " of " << pairs << " delays found, by groups of " << forward.group_size
            << " with " << forward.local_bytes << " bytes of local memory\n";
  return right == pairs ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
