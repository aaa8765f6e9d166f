#include "codegen/kernel.hpp"

#include <algorithm>

#include "codegen/files.hpp"
#include "codegen/hooks.hpp"
#include "codegen/parameters.hpp"
#include "codegen/preamble.hpp"
#include "codegen/steps.hpp"
#include "plan/arithmetic.hpp"

namespace papilio::detail {
namespace {

/// Spells the radices, so that a profiler's list can be read.
std::string name_of(const Pass& pass) {
  Sizes radices;
  for (const Round& round : pass.rounds) radices.push_back(round.radix);
  radices.resize(std::min<std::size_t>(radices.size(), 8));
  return fmt::format("papilio_{}_{}", real_type(pass.scalar), fmt::join(radices, "x"));
}

/// The arrays of kernels/pass.cl. Only those that a pass uses are arguments, since each one adds to
/// the time of a launch.
struct Arrays {
  std::string parameters;
  std::string absent;
  std::vector<Binding> bindings;

  void add(bool is_used, std::string_view name, Binding binding, std::string_view kind = "ARRAY") {
    if (is_used) {
      parameters += fmt::format(", {}({})", kind, name);
      bindings.push_back(binding);
    } else {
      absent += fmt::format("NO_ARRAY({}) ", name);
    }
  }
};

Arrays arrays_of(const Pass& pass) {
  Arrays arrays;
  for (const Side side : sides) {
    const Access* access = pass.find(side);
    const Access used = access != nullptr ? *access : Access{};
    arrays.add(access != nullptr, name_of(side),
               {used.memory, used.start * ElementType{used.scalar}.bytes()});
    if (side == Side::gradient) continue;
    arrays.add(used.imaginary == Imaginary::own_plane, fmt::format("{}_imaginary", name_of(side)),
               {used.memory == Memory::input ? Memory::input_imaginary : Memory::output_imaginary});
  }
  const std::size_t scalar_bytes = ElementType{pass.scalar}.bytes();
  arrays.add(pass.tour.has_value(), "sums",
             {Memory::scratch, pass.tour.value_or(Tour{}).sums_start * scalar_bytes});
  arrays.add(pass.takes<Pairs>() || pass.tour, "weights",
             {Memory::twiddle, pass.weights_start * scalar_bytes}, "CONSTANT_ARRAY");
  arrays.add(pass.takes<Bias>(), "bias", {Memory::bias}, "CONSTANT_ARRAY");
  return arrays;
}

std::string options_of(const Pass& pass) {
  return pass.register_limit > 0 ? fmt::format("-w -cl-nv-maxrregcount={}", pass.register_limit)
                                 : "-w";
}

Kernel relay_kernel(std::span<const Pass> passes, const Relay& relay) {
  const Pass& first = passes.front();
  Source source;
  begin_passes(source, passes);
  Table table(first);
  std::string calls;
  for (std::size_t p = 0; p < passes.size(); ++p) {
    const Pass& pass = passes[p];
    const auto name = [](const Access& access) {
      return access.memory == Memory::scratch ? "scratch"
             : access.memory == Memory::input ? "input"
                                              : "output";
    };
    const RoundCalls rounds = write_rounds(pass, fmt::format("pass{}_round", p + 1), source, table);
    calls += fmt::format("RUN_PASS({}, {}, {}, {}) ", p, name(pass.source()), name(pass.target()),
                         rounds.rounds);
  }
  const std::string name = name_of(first) + "_relay";
  source.instantiate({files::entry, files::relay}, {{"NAME", name},
                                                    {"LIMITS_REGISTERS", first.register_limit > 0},
                                                    {"N_PASSES", passes.size()},
                                                    {"PASSES", calls}});
  const Hooks* hooks = hooks_of(passes);
  return {.name = name,
          .source = hooks != nullptr ? with_hooks(*hooks, source.text()) : source.text(),
          .options = options_of(first),
          .group_size = first.group_size,
          .groups = relay.groups(),
          .parameters = parameters_of(passes, relay),
          .table = table.take(),
          .arrays = {{Memory::input}, {Memory::output}, {Memory::scratch}, {Memory::spectrum}},
          .takes_hook_arguments = hooks != nullptr};
}

}  // namespace

RoundCalls write_rounds(const Pass& pass, std::string_view prefix, Source& source, Table& table) {
  RoundCalls calls;
  for (std::size_t number = 1; const Round& round : pass.rounds) {
    const std::string name = fmt::format("{}{}", prefix, number++);
    write_round(pass, round, name, source, table);
    calls.rounds +=
        fmt::format("RUN_ROUND({}) {}", name, round.target.is_local() ? "BARRIER " : "");
    if (!round.activations) continue;
    calls.opening += fmt::format("RUN_ROUND({}_open) ", name);
    calls.closing += fmt::format("RUN_ROUND({}_close) ", name);
  }
  return calls;
}

Kernel generate(const Pass& pass) {
  Source source;
  begin_passes(source, {&pass, 1});
  Table table(pass);
  const auto [calls, opening, closing] = write_rounds(pass, "round", source, table);

  const auto stages = [](const Round& round) {
    return round.steps.empty() && round.target.is_local();
  };
  const Arrays arrays = arrays_of(pass);
  const Tour tour = pass.tour.value_or(Tour{});
  source.instantiate({files::entry, files::pass},
                     {{"NAME", name_of(pass)},
                      {"LIMITS_REGISTERS", pass.register_limit > 0},
                      {"ARRAYS", arrays.parameters},
                      {"ABSENT", arrays.absent},
                      {"ROUNDS", calls},
                      {"AHEAD", std::max<std::size_t>(pass.ahead, 1)},
                      {"WALKS", pass.tour.has_value()},
                      {"OPENING", opening},
                      {"CLOSING", pass.target().streams ? closing + "END_STREAMS" : closing},
                      {"BETWEEN_TILES", std::ranges::any_of(pass.rounds, stages) ? "BARRIER" : ""},
                      {"N_KEPT", std::max<std::size_t>(tour.kept_matrices, 1)},
                      {"N_KEPT_BIAS", std::max<std::size_t>(tour.kept_bias, 1)},
                      {"N_KEPT_VALUES", std::max<std::size_t>(tour.kept_values, 1)},
                      {"N_PARTNERS", tour.partners},
                      {"N_SUMS", tour.terms_per_team * tour.term_scalars}});
  return {.name = name_of(pass),
          .source = pass.hooks ? with_hooks(*pass.hooks, source.text()) : source.text(),
          .options = options_of(pass),
          .group_size = pass.group_size,
          .groups = pass.groups(),
          .parameters = parameters_of(pass),
          .table = table.take(),
          .arrays = arrays.bindings,
          .takes_hook_arguments = pass.hooks != nullptr};
}

std::vector<Kernel> generate(const Schedule& schedule, const DeviceLimits& limits) {
  if (schedule.relay) return {relay_kernel(schedule.passes, *schedule.relay)};
  std::vector<Kernel> kernels;
  for (const Pass& pass : schedule.passes) {
    kernels.push_back(generate(pass));
    for (const Sum& sum : pass.sums) kernels.push_back(generate(sum, limits));
  }
  return kernels;
}

}  // namespace papilio::detail
