#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>

#include <papilio/plans.hpp>

#include "runtime/chain.hpp"
#include "runtime/engine_state.hpp"
#include "runtime/hooks.hpp"
#include "runtime/pipeline.hpp"
#include "runtime/scratch.hpp"

namespace papilio {
namespace detail {

/// Which directions can have hooks.
enum class Directions { forward_only, both };

/// A call whose arguments have passed every check.
struct Call {
  const Pipeline& pipeline;
  Addresses addresses{};  ///< With the caller's scratch, if any.
};

}  // namespace detail

/// What the copies of a plan share: a pipeline for each direction and placement, and their memory.
struct PAPILIO_LOCAL Plan::State {
 public:
  /// Builds the pipeline that is forward, or that has the hooks, out of place. The others are built
  /// when they are first needed.
  State(std::shared_ptr<Engine::State> engine, detail::Planner planner, const Tuning& tuning,
        detail::Directions directions, const Hooks& hooks = {});

  [[nodiscard]] const Engine::State& engine() const { return *engine_; }
  const detail::Pipeline& pipeline(Direction direction,
                                   Placement placement = Placement::out_of_place,
                                   detail::Wanted wanted = detail::Wanted::all);

  /// Checks the arguments, and picks the pipeline for their placement. It also reads `constants`.
  detail::Call accept(Direction direction, cl_command_queue queue, Buffer in, Buffer out,
                      Scratch scratch, std::span<const detail::BufferArgument> constants = {});

  /// Gives the call the caller's scratch, if there is any, once it is found apart from `arrays`.
  void accept_scratch(detail::Call& call, Scratch scratch,
                      std::initializer_list<std::span<const detail::BufferArgument>> arrays) const;
  void check_hook_arguments(std::span<const HookArgument> arguments) const;

  Event enqueue(detail::Call call, const Settings& settings, cl_command_queue queue, WaitList wait,
                cl_event also = nullptr);

 private:
  struct Variant {
    std::mutex mutex;
    std::unique_ptr<const detail::Pipeline> pipeline;
  };

  std::shared_ptr<Engine::State> engine_;
  detail::Planner planner_;
  Tuning tuning_;
  std::shared_ptr<const Hooks> hooks_;
  std::optional<detail::HookProbe> probe_;
  DeviceLimits limits_ = engine_->device.limits;
  detail::Tables tables_;
  detail::ScratchPool scratch_;
  std::array<std::array<std::array<Variant, 3>, 2>, 2>
      variants_;  ///< By the arguments of pipeline().
};

}  // namespace papilio
