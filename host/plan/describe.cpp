#include <array>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plan/schedule.hpp"

namespace papilio::detail {
namespace {

std::string_view name(Memory memory) {
  constexpr std::array names{"input",    "output",  "scratch",  "activations",      "input",
                             "output",   "twiddle", "bias",     "twiddle gradient", "bias gradient",
                             "spectrum", "local",   "registers"};
  return names.at(static_cast<std::size_t>(memory));
}

std::string_view name(WriteBack policy) {
  constexpr std::array names{"direct", "striped", "vectorised", "transposed"};
  return names.at(static_cast<std::size_t>(policy));
}

std::string name(const Twiddle& twiddle) { return fmt::format("twiddle {}", twiddle.length); }
std::string name(const Dft& dft) { return dft.twiddle ? name(*dft.twiddle) + " in dft" : "dft"; }
std::string name(const Pairs& pairs) { return pairs.learned_parts > 0 ? "learned" : "hadamard"; }
std::string name(const PairsGradient& /*gradient*/) { return "learned gradient"; }
std::string name(const Filtering& /*filtering*/) { return "filter"; }
std::string name(const Outer& /*outer*/) { return "outer"; }
std::string name(const Signs& /*signs*/) { return "signs"; }
std::string name(const BiasGradient& /*gradient*/) { return "bias gradient"; }
std::string name(const Scale& scale) { return scale.at_store ? "scale" : "sign"; }
std::string name(const Bias& /*bias*/) { return "bias"; }

std::string name(const Conjugate& /*conjugate*/) { return "conjugate"; }
std::string name(const Rotate& /*rotate*/) { return "rotate"; }
std::string name(const Product& /*product*/) { return "product"; }
std::string name(const Weigh& /*weigh*/) { return "weigh"; }
std::string name(const Split& split) { return fmt::format("split {}", split.length); }
std::string name(const Rader& rader) { return fmt::format("rader {}", rader.length + 1); }

std::string name(const Access& access) {
  std::string text(name(access.memory));
  if (access.numbers) text += " hooked";
  if (access.streams) text += " streamed";
  if (access.run > 1) text += fmt::format(" x{}", access.run);
  if (access.view.kind != View::identity) text += fmt::format(" as {}", access.view.name());
  return text;
}

std::string describe(const Round& round) {
  std::vector<std::string> steps{name(round.source)};
  if (round.activations) steps.back() += " and " + name(*round.activations);
  for (const Step& step : round.steps) {
    steps.push_back(std::visit([](const auto& each) { return name(each); }, step.operation));
  }
  steps.push_back(name(round.target));
  return fmt::format("radix {}, N_LOCAL_BUTTERFLIES {}: {}", round.radix, round.local_butterflies,
                     fmt::join(steps, " > "));
}

}  // namespace

std::string describe(const Schedule& schedule) {
  std::string text;
  for (std::size_t p = 0; p < schedule.passes.size(); ++p) {
    const Pass& pass = schedule.passes[p];
    text += fmt::format(
        "pass {}: groups {}, work-items {}, lanes {}, local bytes {}, write-back {}\n", p + 1,
        pass.groups(), pass.group_size, pass.lanes, pass.local_bytes, name(pass.write_back));
    for (std::size_t r = 0; r < pass.rounds.size(); ++r) {
      text += fmt::format("  round {}: {}\n", r + 1, describe(pass.rounds[r]));
    }
    for (const Sum& sum : pass.sums) {
      text += fmt::format("  then a sum of {} terms > {}\n", sum.terms, name(sum.target.memory));
    }
  }
  if (const auto& relay = schedule.relay) {
    text += fmt::format("in one launch: {} batons, each pass {} behind the last\n", relay->batons,
                        relay->lag);
  }
  return text + fmt::format("scratch bytes {}\n", schedule.scratch_bytes);
}

}  // namespace papilio::detail
