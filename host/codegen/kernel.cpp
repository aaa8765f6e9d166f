#include "codegen/kernel.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "codegen/files.hpp"
#include "codegen/parameters.hpp"
#include "codegen/steps.hpp"
#include "plan/arithmetic.hpp"

namespace papilio::detail {
namespace {

std::string_view real_type(Scalar scalar) { return scalar == Scalar::f64 ? "double" : "float"; }

std::string_view format_of(const Access& access) {
  if (access.scalar == Scalar::f16) return "f16";
  return access.scalar == Scalar::bf16 ? "bf16" : "plain";
}

std::size_t reach(const Access& access) {
  return largest(access.offset) + largest(access.positions) + largest(access.along) +
         access.imaginary_shift;
}

bool needs_long_index(const Pass& pass) {
  std::size_t most = std::max(reach(pass.source()), reach(pass.target()));
  for (const Round& round : pass.rounds) {
    for (const Step& step : round.steps) {
      const auto* pairs = std::get_if<Pairs>(&step.operation);
      const std::size_t stages =
          pairs != nullptr ? pairs->first_matrix + 8 * pairs->stage_stride : 0;
      most = std::max(most, 2 * (largest(step.index) + stages));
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

}  // namespace

Kernel generate(const Pass& pass) {
  const std::size_t value_bytes = ElementType{pass.scalar, true}.bytes() * pass.lanes;
  Source source;
  source.open({{"REAL", real_type(pass.scalar)},
               {"LANES", pass.lanes},
               {"IS_CPU", pass.cpu},
               {"GRID_RANK", pass.grid.size()},
               {"GROUP_SIZE", pass.group_size},
               {"EXCHANGE_SIZE", std::max<std::size_t>(pass.local_bytes / value_bytes, 1)},
               {"INDEX", needs_long_index(pass) ? "long" : "int"},
               {"SOURCE_FORMAT", format_of(pass.source())},
               {"TARGET_FORMAT", format_of(pass.target())},
               {"HAS_16_BITS",
                pass.source().scalar != pass.scalar || pass.target().scalar != pass.scalar}});
  for (const File& file :
       {files::value, files::storage, files::divide, files::tile, files::layout, files::views}) {
    source.include(file);
  }

  Table table(pass);
  std::vector<std::string> calls;
  for (const Round& round : pass.rounds) {
    const std::string name = fmt::format("round{}", calls.size() + 1);
    write_round(pass, round, name, source, table);
    calls.push_back(fmt::format("RUN_ROUND({})", name));
  }

  const bool limited = pass.register_limit > 0;
  source.instantiate({files::pass}, {{"NAME", name_of(pass)},
                                     {"LIMITS_REGISTERS", limited},
                                     {"ROUNDS", fmt::format("{}", fmt::join(calls, " BARRIER "))}});
  return {.name = name_of(pass),
          .source = source.text(),
          .options = limited ? fmt::format("-w -cl-nv-maxrregcount={}", pass.register_limit) : "-w",
          .reads = pass.source().memory,
          .writes = pass.target().memory,
          .group_size = pass.group_size,
          .groups = pass.groups(),
          .table = table.take(),
          .parameters = parameters_of(pass)};
}

Kernel generate(const Packing& packing, const DeviceLimits& limits) {
  const ElementType type = packing.twiddle.type;
  Source source;
  source.instantiate({files::pack}, {{"REAL", real_type(type.scalar)},
                                     {"PARTS", type.complex ? 2 : 1},
                                     {"N_PAIRS", packing.pairs},
                                     {"N_STAGES", packing.stages.size()}});
  Bytes table;
  for (const PackedStage& stage : packing.stages) {
    for (const std::size_t field :
         {stage.low_bits, stage.pair_bits, stage.pair_stride, stage.butterfly_stride}) {
      table.put(static_cast<std::uint32_t>(field));
    }
  }
  const std::size_t scalars = packing.twiddle.bytes() / type.scalar_bytes();
  Bytes parameters;
  parameters.put<std::uint64_t>(scalars);
  const std::size_t group_size = std::min<std::size_t>(limits.max_group_size, 256);
  return {.name = "pack",
          .source = source.text(),
          .group_size = group_size,
          .groups = ceil_div(scalars, group_size),
          .table = table.take(),
          .parameters = parameters.take()};
}

}  // namespace papilio::detail
