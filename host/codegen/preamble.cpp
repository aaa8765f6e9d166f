#include "codegen/preamble.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "codegen/files.hpp"
#include "codegen/parameters.hpp"

namespace papilio::detail {
namespace {

std::size_t reach(const Access& access) {
  return largest(access.offset) + largest(access.positions) + largest(access.along) +
         access.imaginary_shift;
}

bool needs_long_index(const Pass& pass) {
  std::size_t most = pass.tour ? pass.tour->terms_per_team * pass.tour->term_scalars : 0;
  for (const Round& round : pass.rounds) {
    for (const Access* access : round.accesses()) {
      most = std::max({most, reach(*access), access->numbers ? reach(*access->numbers) : 0});
    }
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

}  // namespace

std::string_view format_of(Scalar scalar) {
  if (scalar == Scalar::f16) return "f16";
  return scalar == Scalar::bf16 ? "bf16" : "plain";
}

std::string_view real_type(Scalar scalar) { return scalar == Scalar::f64 ? "double" : "float"; }

void begin_kernel(Source& source, Scalar scalar, const std::array<Scalar, sides.size()>& formats,
                  std::size_t lanes, bool cpu, std::size_t ptx) {
  source.open({{"REAL", real_type(scalar)},
               {"LANES", lanes},
               {"IS_CPU", cpu},
               {"PTX", ptx},
               {"SOURCE_FORMAT", format_of(formats[0])},
               {"TARGET_FORMAT", format_of(formats[1])},
               {"GRADIENT_FORMAT", format_of(formats[2])},
               {"HAS_16_BITS", std::ranges::count(formats, scalar) < std::ssize(formats)}});
  for (const File& file : {files::value, files::storage, files::divide, files::arguments})
    source.include(file);
}

void begin_passes(Source& source, std::span<const Pass> passes, const Spaces& spaces) {
  const Pass& pass = passes.front();
  const Access* gradient = pass.find(Side::gradient);
  const Scalar gradient_scalar = gradient != nullptr ? gradient->scalar : pass.scalar;
  const std::size_t value_bytes = ElementType{pass.scalar, true}.bytes() * pass.lanes;
  begin_kernel(source, pass.scalar, {pass.source().scalar, pass.target().scalar, gradient_scalar},
               pass.lanes, pass.cpu, pass.ptx);
  source.open({{"GRID_RANK", grid_rank(passes)},
               {"GROUP_SIZE", pass.group_size},
               {"EXCHANGE_SIZE",
                std::max<std::size_t>(
                    std::ranges::max(passes, {}, &Pass::local_bytes).local_bytes / value_bytes, 1)},
               {"INDEX", std::ranges::any_of(passes, needs_long_index) ? "long" : "int"},
               {"DATA_SPACE", spaces.data},
               {"TABLE_SPACE", spaces.table},
               {"HAS_HOOKS", hooks_of(passes) != nullptr},
               {"KEEPS", pass.tour && !pass.cpu}});
  for (const File& file : {files::tile, files::layout, files::views}) source.include(file);
  if (pass.takes<Pairs>() || pass.tour) source.include(files::matrix);
}

}  // namespace papilio::detail
