#include "codegen/kernel.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "codegen/files.hpp"
#include "codegen/parameters.hpp"
#include "codegen/preamble.hpp"
#include "codegen/steps.hpp"
#include "plan/arithmetic.hpp"

namespace papilio::detail {
namespace {

std::size_t reach(const Access& access) {
  return largest(access.offset) + largest(access.positions) + largest(access.along) +
         access.imaginary_shift;
}

bool needs_long_index(const Pass& pass) {
  std::size_t most = pass.tour ? pass.tour->terms_per_team * pass.tour->term_scalars : 0;
  for (const Round& round : pass.rounds) {
    for (const Access* access : round.accesses()) most = std::max(most, reach(*access));
    for (const Step& step : round.steps) {
      const Pairs* pairs = std::get_if<Pairs>(&step.operation);
      if (const auto* gradient = std::get_if<PairsGradient>(&step.operation))
        pairs = &gradient->pairs;
      const std::size_t stages =
          pairs != nullptr ? pairs->first_matrix + 8 * pairs->stage_stride : 0;
      most = std::max(most, (pairs != nullptr ? 8 : 2) * (largest(step.index) + stages));
    }
  }
  return most > std::numeric_limits<std::int32_t>::max() / 2;
}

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

void write_preamble(const Pass& pass, Source& source) {
  const Access* gradient = pass.find(Side::gradient);
  const Scalar gradient_scalar = gradient != nullptr ? gradient->scalar : pass.scalar;
  const std::size_t value_bytes = ElementType{pass.scalar, true}.bytes() * pass.lanes;
  begin_kernel(source, pass.scalar, {pass.source().scalar, pass.target().scalar, gradient_scalar},
               pass.lanes, pass.cpu, pass.ptx);
  source.open({{"GRID_RANK", pass.grid.size()},
               {"GROUP_SIZE", pass.group_size},
               {"EXCHANGE_SIZE", std::max<std::size_t>(pass.local_bytes / value_bytes, 1)},
               {"INDEX", needs_long_index(pass) ? "long" : "int"},
               {"DATA_SPACE", "__global"},
               {"TABLE_SPACE", "__global"},
               {"KEEPS", pass.tour && !pass.cpu}});
  for (const File& file : {files::tile, files::layout, files::views}) source.include(file);
  if (pass.takes<Pairs>() || pass.tour) source.include(files::matrix);
}

}  // namespace

Kernel generate(const Pass& pass) {
  Source source;
  write_preamble(pass, source);

  Table table(pass);
  std::string calls;
  std::string opening;
  std::string closing;
  for (std::size_t number = 1; const Round& round : pass.rounds) {
    const std::string name = fmt::format("round{}", number++);
    write_round(pass, round, name, source, table);
    calls += fmt::format("RUN_ROUND({}) {}", name, round.target.is_local() ? "BARRIER " : "");
    if (!round.activations) continue;
    opening += fmt::format("RUN_ROUND({}_open) ", name);
    closing += fmt::format("RUN_ROUND({}_close) ", name);
  }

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
          .source = source.text(),
          .options = limited ? fmt::format("-w -cl-nv-maxrregcount={}", pass.register_limit) : "-w",
          .group_size = pass.group_size,
          .groups = pass.groups(),
          .parameters = parameters_of(pass),
          .table = table.take(),
          .arrays = arrays_of(pass)};
}

}  // namespace papilio::detail
