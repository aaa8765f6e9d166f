#include "tune/arena.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include <boost/container_hash/hash.hpp>

#include "tune/calls.hpp"
#include "tune/rig.hpp"

namespace papilio::detail {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Queues calls for long enough that the wait for the last one hardly counts.
double time_one_call(const Rig& rig, const std::function<void()>& call) {
  const auto time = [&](int count) {
    rig.finish();
    const auto start = Clock::now();
    for (int i = 0; i < count; ++i) call();
    rig.finish();
    return seconds_since(start) / count;
  };
  constexpr double sample_seconds = 0.005;
  const double first = time(1);
  const int count = static_cast<int>(std::min(sample_seconds / first, 200.0));
  return count > 1 ? time(count) : first;
}

std::shared_ptr<Engine::State> engine_like(const Engine::State& engine) {
  const auto queue = attempt("open a queue to tune on", [&] {
    return compute::command_queue(engine.context, compute::device(engine.device.id));
  });
  auto own = std::make_shared<Engine::State>(queue.get(), Cache{.max_bytes = 0, .winners = ""});
  own->device = engine.device;
  return own;
}

class Track {
 public:
  Track(const Plan::State& plan, Direction direction)
      : engine_(engine_like(plan.engine())), problem_(plan.problem()), direction_(direction) {}

  [[nodiscard]] std::optional<std::size_t> fingerprint(const Tuning& tuning) const {
    const DeviceLimits& limits = engine_->device.limits;
    try {
      check_plannable(problem_, calls_, tuning);
      std::size_t hash = 0;
      const Schedule schedule = schedule_of(problem_, {limits, tuning, direction_});
      for (const Kernel& kernel : generate(schedule, limits)) {
        boost::hash_combine(hash, std::tie(kernel.source, kernel.options, kernel.groups));
        boost::hash_combine(hash, kernel.parameters);
      }
      return hash;
    } catch (const Error&) {
      return std::nullopt;
    }
  }

  /// Builds it as Engine::plan would build a winner.
  [[nodiscard]] std::shared_ptr<Plan::State> build(const Tuning& tuning) const {
    if (tuning == Tuning{}) return untuned_;
    Recollection recollection;
    assign(recollection, problem_, direction_, {tuning});
    auto plan = std::make_shared<Plan::State>(engine_, problem_, Tuning{}, Hooks{}, recollection);
    plan->pipeline(direction_);
    return plan;
  }

  bool is_right(Plan::State& plan, Calls calls) {
    return std::ranges::all_of(std::span(calls_).first(calls == Calls::all ? calls_.size() : 1),
                               [&](const Request& call) { return rig_.agrees(plan, call); });
  }

  [[nodiscard]] double sample(Plan::State& plan) const {
    return time_one_call(rig_, rig_.caller(plan, calls_.front()));
  }

 private:
  std::shared_ptr<Engine::State> engine_;
  Problem problem_;
  Direction direction_;
  std::vector<Request> calls_ = calls_of(problem_, engine_->device.limits, direction_);
  std::shared_ptr<Plan::State> untuned_ =
      std::make_shared<Plan::State>(engine_, problem_, Tuning{}, Hooks{});
  Rig rig_{*untuned_, calls_.front()};
};

}  // namespace

Arena arena_of(const Plan::State& plan, const TuneOptions& options) {
  const auto start = Clock::now();
  const auto track = std::make_shared<Track>(plan, options.direction);
  const auto build = [=](const Tuning& tuning) {
    const std::shared_ptr<Plan::State> built = track->build(tuning);
    return Candidate{tuning, [=](Calls calls) { return track->is_right(*built, calls); },
                     [=] { return track->sample(*built); }};
  };
  return {.fingerprint = [=](const Tuning& tuning) { return track->fingerprint(tuning); },
          .build = build,
          .seconds_left = [=] { return options.seconds - seconds_since(start); },
          .builders = std::max(std::thread::hardware_concurrency(), 1U)};
}

}  // namespace papilio::detail
