#include "compare/host_peer.hpp"

#include <algorithm>
#include <thread>
#include <vector>

#define FUNCTION static
#include "compare/step_in_cpp.hpp"

namespace papilio::tools {

HostPeer::HostPeer(const Task& task)
    : testbed_(task.testbed),
      scalar_(task.work.scalar),
      input_(task.work.input_bytes()),
      output_(task.work.output_bytes()) {
  HostPeer::fill_input();
}

void HostPeer::enqueue(const Step& step) {
  constexpr std::size_t runs_worth_a_thread = 256;
  const std::size_t count = step.run_count();
  const std::size_t shares = std::clamp<std::size_t>(count / runs_worth_a_thread, 1, threads());
  const auto do_share = [&](std::size_t share) {
    with_real_type(scalar_, [&]<typename Real>(Real) {
      const std::size_t end = count * (share + 1) / shares;
      for (std::size_t run = count * share / shares; run < end; ++run) {
        StepInCpp<Real, 1>::run(step, run);
      }
    });
  };
  std::vector<std::jthread> others;
  for (std::size_t share = 1; share < shares; ++share) others.emplace_back(do_share, share);
  do_share(0);
}

Allocation HostPeer::zeros(std::size_t bytes) {
  const auto memory = std::make_shared<Bytes>(bytes);
  std::ranges::fill(memory->as(), std::byte{});
  return {memory, memory->as().data()};
}

Allocation HostPeer::upload(std::span<const std::byte> bytes) {
  Allocation memory = zeros(bytes.size());
  std::ranges::copy(bytes, static_cast<std::byte*>(memory.get()));
  return memory;
}

void HostPeer::poison_output() { std::ranges::fill(output_.as<unsigned char>(), poison); }

void HostPeer::enqueue_copy() { std::ranges::copy(input_.as(), output_.as().begin()); }

void HostPeer::read_output(std::size_t offset, std::span<std::byte> bytes) {
  std::ranges::copy(output_.as().subspan(offset, bytes.size()), bytes.begin());
}

}  // namespace papilio::tools
