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

/// In the order of kernels/pass.cl.
std::vector<std::optional<Binding>> arrays_of(const Pass& pass) {
  const auto when = [](bool is_used, Binding binding) {
    return is_used ? std::optional(binding) : std::nullopt;
  };
  const auto start = [](const Access& access) {
    return Binding{access.memory, access.start * ElementType{access.scalar}.bytes()};
  };
  const auto plane = [&](const Access& access) {
    return when(
        access.imaginary == Imaginary::own_plane,
        {access.memory == Memory::input ? Memory::input_imaginary : Memory::output_imaginary});
  };
  const std::size_t scalar_bytes = ElementType{pass.scalar}.bytes();
  const Access* gradient = pass.find(Side::gradient);
  return {
      start(pass.source()),
      plane(pass.source()),
      start(pass.target()),
      plane(pass.target()),
      gradient != nullptr ? std::optional(start(*gradient)) : std::nullopt,
      when(pass.tour.has_value(),
           {Memory::scratch, pass.tour.value_or(Tour{}).sums_start * scalar_bytes}),
      when(pass.takes<Pairs>() || pass.tour, {Memory::twiddle, pass.weights_start * scalar_bytes}),
      when(pass.takes<Bias>(), {Memory::bias})};
}

}  // namespace

RoundCalls write_rounds(const Pass& pass, Source& source, Table& table) {
  RoundCalls calls;
  for (std::size_t number = 1; const Round& round : pass.rounds) {
    const std::string name = fmt::format("round{}", number++);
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
  begin_pass(source, pass);
  Table table(pass);
  const auto [calls, opening, closing] = write_rounds(pass, source, table);

  const auto stages = [](const Round& round) {
    return round.steps.empty() && round.target.is_local();
  };
  const bool limited = pass.register_limit > 0;
  const Tour tour = pass.tour.value_or(Tour{});
  source.instantiate({files::pass},
                     {{"NAME", name_of(pass)},
                      {"LIMITS_REGISTERS", limited},
                      {"ROUNDS", calls},
                      {"WALKS", pass.tour.has_value()},
                      {"OPENING", opening},
                      {"CLOSING", closing},
                      {"BETWEEN_TILES", std::ranges::any_of(pass.rounds, stages) ? "BARRIER" : ""},
                      {"N_KEPT", std::max<std::size_t>(tour.kept_matrices, 1)},
                      {"N_KEPT_BIAS", std::max<std::size_t>(tour.kept_bias, 1)},
                      {"N_KEPT_VALUES", std::max<std::size_t>(tour.kept_values, 1)},
                      {"N_PARTNERS", tour.partners},
                      {"N_SUMS", tour.terms_per_team * tour.term_scalars}});
  return {.name = name_of(pass),
          .source = pass.hooks ? with_hooks(*pass.hooks, source.text()) : source.text(),
          .options = limited ? fmt::format("-w -cl-nv-maxrregcount={}", pass.register_limit) : "-w",
          .group_size = pass.group_size,
          .groups = pass.groups(),
          .parameters = parameters_of(pass),
          .table = table.take(),
          .arrays = arrays_of(pass),
          .takes_hook_arguments = pass.hooks != nullptr};
}

}  // namespace papilio::detail
