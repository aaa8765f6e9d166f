#include "codegen/descent.hpp"

#include <algorithm>
#include <cmath>

#include "codegen/bytes.hpp"
#include "codegen/files.hpp"
#include "codegen/preamble.hpp"
#include "plan/style.hpp"

namespace papilio::detail {

Kernel generate(const Descent& descent, const DeviceLimits& limits) {
  check_precision(descent.scalar, limits);
  Source source;
  begin_kernel(source, descent.scalar, {descent.scalar, descent.scalar, descent.scalar});
  source.instantiate({files::optimizer}, {{"N_MOMENTS", descent.moments}});
  const std::size_t group_size = std::clamp<std::size_t>(limits.max_group_size, 1, 128);
  return {.name = "descend",
          .source = source.text(),
          .group_size = group_size,
          .groups = ceil_div(descent.scalars, group_size),
          .parameters = parameters_of(descent),
          .arrays = {Binding{Memory::input}, Binding{Memory::output}, Binding{Memory::scratch}}};
}

std::vector<std::byte> parameters_of(const Descent& descent) {
  const auto [first, second] = descent.fading;
  const auto correction = [&](double fading) {
    return 1 / (1 - std::pow(fading, descent.steps + 1));
  };
  Bytes bytes;
  bytes.put<std::uint64_t>(descent.scalars);
  for (const double field : {descent.rate, descent.weight_decay, first, second, 1 - first,
                             1 - second, correction(first), correction(second), descent.epsilon}) {
    bytes.put_real(field, descent.scalar);
  }
  bytes.align(sizeof(std::uint64_t));
  return bytes.take();
}

}  // namespace papilio::detail
