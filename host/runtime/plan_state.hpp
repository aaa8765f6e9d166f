#pragma once

#include <array>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>

#include <papilio/plans.hpp>

#include "runtime/chain.hpp"
#include "runtime/engine_state.hpp"
#include "runtime/pipeline.hpp"
#include "runtime/scratch.hpp"

namespace papilio {
namespace detail {

enum class Directions { forward_only, both };

/// A call whose arguments have passed every check.
struct Call {
  const Pipeline& pipeline;
  Address input;
  Address output;
  Address scratch{};  ///< The caller's, if any.
};

}  // namespace detail

/// What the copies of a plan share: a pipeline for each direction and placement, and their memory.
struct Plan::State {
 public:
  /// Builds the out-of-place pipelines. The in-place ones are built when they are first needed.
  State(std::shared_ptr<Engine::State> engine, detail::Planner planner, const Tuning& tuning,
        detail::Directions directions);

  [[nodiscard]] const Engine::State& engine() const { return *engine_; }
  [[nodiscard]] bool has_inverse() const { return !no_inverse_; }
  const detail::Pipeline& pipeline(Direction direction,
                                   Placement placement = Placement::out_of_place);

  /// Checks the arguments, and picks the pipeline for their placement.
  detail::Call accept(Direction direction, cl_command_queue queue, Buffer in, Buffer out,
                      Scratch scratch);
  void enqueue(const detail::Call& call, detail::Chain& chain, cl_mem weights = nullptr);

 private:
  struct Variant {
    std::mutex mutex;
    std::unique_ptr<const detail::Pipeline> pipeline;
  };

  std::shared_ptr<Engine::State> engine_;
  detail::Planner planner_;
  Tuning tuning_;
  std::exception_ptr no_inverse_;  ///< Why there is none, if so.
  detail::Tables tables_;
  detail::ScratchPool scratch_;
  std::array<std::array<Variant, 2>, 2> variants_;  ///< By direction, then by placement.
};

}  // namespace papilio
