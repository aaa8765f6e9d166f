#pragma once

#include <functional>
#include <random>
#include <vector>

#include "runtime/plan_state.hpp"

namespace papilio::detail {

/// Random arrays for one direction of a problem, and the default plan's results on them.
class PAPILIO_LOCAL Rig {
 public:
  /// Makes that call, out of place. Throws Unsupported if its results are not finite.
  Rig(Plan::State& untuned, const Request& call);

  /// What enqueues one call of `plan`, which must outlive it, as must the rig.
  [[nodiscard]] std::function<void()> caller(Plan::State& plan, const Request& call) const;
  /// Makes the call once and compares.
  [[nodiscard]] bool agrees(Plan::State& plan, const Request& call);
  void finish() const;

 private:
  /// Each plane of a planar array is one.
  struct Result {
    Memory memory;
    Extent extent;
    std::vector<std::byte> expected{};
  };

  void add_random(Memory memory, const Extent& extent, double largest = 1);
  void add_result(Memory memory, const Extent& extent, std::size_t least_bytes = 0);
  [[nodiscard]] Addresses addresses_for(const Request& call) const;
  void run_afresh(Plan::State& plan, const Request& call) const;
  void read(const Result& result, std::vector<std::byte>& bytes) const;

  const Engine::State& engine_;
  std::size_t default_passes_;
  std::minstd_rand generator_;
  std::vector<compute::buffer> buffers_;
  Addresses addresses_;
  std::vector<Result> results_;
  std::vector<std::byte> actual_;
};

}  // namespace papilio::detail
