#pragma once

#include <cstddef>
#include <vector>

#include <papilio/papilio.hpp>

#include "checks/checks.hpp"

// Invented devices. Their kernels run on the real one, which PAPILIO_DEVICE chooses.

namespace papilio::test {

using namespace checks;
namespace compute = boost::compute;

/// A device with at most these limits, in the context of `real`.
Engine invent(const Engine& real, const DeviceLimits& most);
Engine invent(const Engine& real, std::size_t local_bytes, std::size_t max_group_size,
              std::size_t vector_bytes);
/// A device whose work-items are its lanes.
Engine invented_gpu(std::size_t local_bytes = 32 << 10, std::size_t max_group_size = 256);
/// A device with vector registers.
Engine invented_cpu(std::size_t vector_bytes, std::size_t local_bytes = 32 << 10);
/// 1 KiB of local memory, so that a few hundred points take several passes.
Engine tiny_gpu();

/// f32, and f64 where the device has it.
std::vector<Scalar> scalars_of(const Engine& engine);

}  // namespace papilio::test
