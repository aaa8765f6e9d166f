#include "tune/search.hpp"

#include <algorithm>
#include <future>
#include <set>
#include <utility>
#include <vector>

#include <papilio/error.hpp>

namespace papilio::detail {
namespace {

struct Timing {
  double median = 0;
  double spread = 0;  ///< Between the quartiles.
};

Timing timing_of(std::vector<double> samples) {
  std::ranges::sort(samples);
  const std::size_t quarter = samples.size() / 4;
  return {samples[samples.size() / 2], samples[samples.size() - 1 - quarter] - samples[quarter]};
}

struct Duel {
  Timing holder;
  Timing challenger;

  [[nodiscard]] bool is_won() const {
    const double noise = std::max((holder.spread + challenger.spread) / 2, holder.median / 100);
    return challenger.median + noise < holder.median;
  }
};

/// Times the two by turns, so that a device that warms up or is shared slows both alike.
Duel duel(const Candidate& holder, const Candidate& challenger, std::size_t rounds) {
  std::vector<double> held;
  std::vector<double> challenged;
  while (held.size() < rounds) {
    held.push_back(holder.sample());
    challenged.push_back(challenger.sample());
  }
  return {timing_of(held), timing_of(challenged)};
}

class Descent {
 public:
  explicit Descent(const Arena& arena) : arena_(arena), default_(arena.build({})) {
    is_new({});
    sample_seconds_ = seconds_for(default_.sample);
  }

  [[nodiscard]] const Tuning& best() const { return best_.tuning; }

  /// False if the planner refuses it, or if its launches have been seen.
  bool is_new(const Tuning& tuning) { return seen_.insert(arena_.fingerprint(tuning)).second; }

  void race(const std::vector<Tuning>& heat) {
    longest_race_ = std::max(longest_race_, seconds_for([&] { build_and_judge(heat); }));
  }

  /// False if the time ran out first.
  bool turn(const Knob& knob) {
    std::vector<Tuning> heat;
    for (const Tuning& tuning : knob(best_.tuning)) {
      if (!has_time(heat.size() + 1)) return false;
      if (is_new(tuning)) heat.push_back(tuning);
      if (heat.size() == arena_.builders) race(std::exchange(heat, {}));
    }
    race(heat);
    return true;
  }

  /// The best of many timings is partly luck, so the best must beat the default afresh.
  TuneResult verdict(bool finished) {
    const bool has_rival = best_.tuning != Tuning{};
    const Duel last = duel(default_, best_, has_rival ? final_rounds : 3);
    result_.finished = finished;
    result_.seconds = result_.default_seconds = last.holder.median;
    if (has_rival && last.is_won()) {
      result_.tuning = best_.tuning;
      result_.seconds = last.challenger.median;
    }
    return result_;
  }

 private:
  static constexpr std::size_t rounds = 5;
  static constexpr std::size_t final_rounds = 15;

  double seconds_for(const auto& work) const {
    const double before = arena_.seconds_left();
    work();
    return before - arena_.seconds_left();
  }

  /// For one more race, even if each candidate takes a duel, and then for the verdict.
  [[nodiscard]] bool has_time(std::size_t candidates) const {
    const auto samples = static_cast<double>(2 * (candidates * rounds + final_rounds));
    return arena_.seconds_left() > longest_race_ + samples * sample_seconds_;
  }

  /// Builds them all before it times any, since a build would disturb a timing.
  void build_and_judge(const std::vector<Tuning>& heat) {
    std::vector<std::future<Candidate>> builds;
    builds.reserve(heat.size());
    for (const Tuning& tuning : heat)
      builds.push_back(std::async(std::launch::async, arena_.build, tuning));
    for (const auto& build : builds) build.wait();
    for (auto& build : builds) {
      ++result_.candidates;
      try {
        judge(build.get());
      } catch (const Error&) {
        // The driver cannot build or run this one.
      }
    }
  }

  void judge(const Candidate& candidate) {
    constexpr double hopeless = 1.3;
    if (candidate.is_right(Calls::timed)) {
      if (candidate.sample() > hopeless * best_.sample()) return;
      if (!duel(best_, candidate, rounds).is_won()) return;
      if (candidate.is_right(Calls::all)) {
        best_ = candidate;
        return;
      }
    }
    ++result_.wrong;
  }

  const Arena& arena_;
  Candidate default_;
  Candidate best_ = default_;
  std::set<std::optional<std::size_t>> seen_{std::nullopt};
  double sample_seconds_ = 0;
  double longest_race_ = 0;
  TuneResult result_;
};

}  // namespace

TuneResult search(const Arena& arena, std::span<const Knob> knobs,
                  const std::optional<Tuning>& earlier) {
  Descent descent(arena);
  if (earlier && descent.is_new(*earlier)) descent.race({*earlier});
  for (std::size_t next = 0, in_vain = 0; in_vain < knobs.size(); ++next) {
    const Tuning before = descent.best();
    if (!descent.turn(knobs[next % knobs.size()])) return descent.verdict(false);
    in_vain = descent.best() == before ? in_vain + 1 : 1;
  }
  return descent.verdict(true);
}

}  // namespace papilio::detail
