#include <algorithm>
#include <bit>

#include "codegen/bytes.hpp"
#include "codegen/files.hpp"
#include "codegen/kernel.hpp"
#include "codegen/parameters.hpp"
#include "codegen/preamble.hpp"

namespace papilio::detail {

Kernel generate(const Sum& sum, const DeviceLimits& limits) {
  // A GPU's work-items share the terms where the scalars alone would leave it idle.
  const bool cpu = limits.vector_bytes > 0;
  const Scalar scalar = sum.source.scalar == Scalar::f64 ? Scalar::f64 : Scalar::f32;
  const std::size_t room = limits.local_bytes / ElementType{scalar}.bytes() / 4;
  const std::size_t items =
      cpu ? 1
          : std::bit_floor(std::clamp<std::size_t>(std::min(limits.max_group_size, room), 1, 256));
  const std::size_t depth =
      std::clamp<std::size_t>(std::bit_floor(sum.terms / 8), 1, std::min<std::size_t>(items, 32));
  const std::size_t each = cpu ? 128 : depth == 1 ? 4 : 1;
  const std::size_t groups_per_row = ceil_div(sum.row_length, items / depth * each);

  Source source;
  begin_kernel(source, scalar, {sum.source.scalar, sum.target.scalar, scalar});
  source.instantiate({files::sum}, {{"WIDTH", items / depth}, {"DEPTH", depth}, {"N_EACH", each}});

  Bytes parameters;
  for (const std::size_t field :
       {sum.terms, sum.term_stride, sum.row_length, sum.source.pitch, sum.target.pitch}) {
    parameters.put<std::uint64_t>(field);
  }
  Divisor(static_cast<std::uint32_t>(groups_per_row)).put(parameters);
  parameters.align(sizeof(std::uint64_t));

  const auto binding = [](const Sum::End& end) {
    return Binding{end.memory, end.start * ElementType{end.scalar}.bytes()};
  };
  return {.name = "sum",
          .source = source.text(),
          .group_size = items,
          .groups = groups_per_row * sum.rows,
          .parameters = parameters.take(),
          .arrays = {binding(sum.source), binding(sum.target)}};
}

}  // namespace papilio::detail
