#pragma once

#include <array>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include <papilio/plans.hpp>

#include "runtime/chain.hpp"
#include "runtime/division.hpp"
#include "runtime/engine_state.hpp"
#include "runtime/hooks.hpp"
#include "runtime/memo.hpp"
#include "runtime/pipeline.hpp"
#include "runtime/scratch.hpp"
#include "tune/recall.hpp"

namespace papilio {
namespace detail {

/// A call whose arguments have passed every check.
struct Call {
  const Pipeline& pipeline;
  Addresses addresses{};  ///< With the caller's scratch, if any.
};

}  // namespace detail

/// What the copies of a plan share: a pipeline for each direction and placement, and their memory.
struct PAPILIO_LOCAL Plan::State {
 public:
  /// Builds the pipeline that is forward, or that has the hooks, out of place, and that which
  /// prepares a convolution's filters. The others are built when they are first needed.
  State(std::shared_ptr<Engine::State> engine, detail::Problem problem, const Tuning& tuning,
        const Hooks& hooks, detail::Recollection recollection = {});
  /// The plan for the chunks of `whole` that have these lengths.
  State(State& whole, const detail::Sizes& lengths, Direction direction);

  [[nodiscard]] const Engine::State& engine() const { return *engine_; }
  [[nodiscard]] const detail::Problem& problem() const { return problem_; }
  [[nodiscard]] bool has_hooks() const { return hooks_ != nullptr; }
  [[nodiscard]] const detail::Recalled& recalled(Direction direction) const {
    return recollection_.at(static_cast<std::size_t>(direction));
  }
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

  // For calls on host data.
  using Run = std::function<Event(State&, const Settings&, Buffer in, Buffer out)>;
  /// Calls `run` with this plan, or with a part for each chunk.
  void run_on_host(Direction direction, const Settings& settings, HostInput in, HostOutput out,
                   const Run& run);
  const detail::Workload& workload(Direction direction);
  const detail::Division& division(Direction direction);
  State& part(const detail::Sizes& lengths, Direction direction);
  /// What the part of a chunk runs with, for a call with these settings.
  [[nodiscard]] Settings settings_for(const detail::Chunk& chunk, Direction direction,
                                      const Settings& settings);

 private:
  struct Variant {
    std::mutex mutex;
    std::unique_ptr<const detail::Pipeline> pipeline;
  };

  Variant& variant(Direction direction, Placement placement = Placement::out_of_place,
                   detail::Wanted wanted = detail::Wanted::all);
  [[nodiscard]] Tuning tuning_for(Direction direction) const {
    return recalled(direction).winner.value_or(tuning_);
  }
  [[nodiscard]] detail::Schedule checked_schedule(const detail::Request& request) const;
  [[nodiscard]] detail::Overhead overhead_of(const detail::Problem& problem,
                                             const detail::Schedule& schedule) const;
  void build_first(Direction direction);
  void require_hook_arguments(const Settings& settings) const;

  std::shared_ptr<Engine::State> engine_;
  detail::Problem problem_;
  Tuning tuning_;
  std::shared_ptr<const Hooks> hooks_;
  std::optional<detail::HookProbe> probe_;
  DeviceLimits limits_ = engine_->device.limits;
  detail::Sizes spectrum_layout_;  ///< Of a convolution's filters, once it is settled.
  detail::Tables tables_;
  detail::ScratchPool scratch_;
  std::array<std::array<std::array<Variant, 3>, 2>, 2>
      variants_;  ///< By the arguments of pipeline().
  detail::Memo<Direction, detail::Workload> workloads_;
  detail::Memo<Direction, detail::Division> divisions_;
  detail::Memo<detail::Sizes, std::unique_ptr<State>> parts_;
  detail::Recollection recollection_;  ///< A part is another problem, and has none.
};

}  // namespace papilio
