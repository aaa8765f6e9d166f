#include <papilio/fit.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <papilio/error.hpp>

#include "factors/geometry.hpp"
#include "fit/closed_form.hpp"
#include "fit/descent.hpp"
#include "plan/check_range.hpp"

namespace papilio {
namespace detail::fitting {
namespace {

constexpr std::size_t max_side = std::size_t{1} << 18;
constexpr std::size_t max_entries = std::size_t{1} << 27;
constexpr double max_rate = 1000;

/// The same matrix in more blocks: the new ones are identities.
Factors deepened(const Factors& factors, std::size_t blocks) {
  Butterfly layer = factors.layer;
  layer.blocks = blocks;
  Factors result = initialize(layer, Init::identity);
  const std::size_t stacks = twiddle_shape(layer)[0];
  const std::size_t old_size = factors.twiddle.size() / stacks;
  const std::size_t new_size = result.twiddle.size() / stacks;
  for (std::size_t stack = 0; stack < stacks; ++stack) {
    std::copy_n(&factors.twiddle[stack * old_size], old_size, &result.twiddle[stack * new_size]);
  }
  return result;
}

/// As a file or a device will hold them.
Factors rounded(Factors factors) {
  if (factors.layer.scalar == Scalar::f64) return factors;
  for (double& weight : factors.twiddle) weight = static_cast<float>(weight);
  return factors;
}

}  // namespace
}  // namespace detail::fitting

void check_fit(std::size_t rows, std::size_t columns, const FitOptions& options) {
  using namespace detail::fitting;
  detail::check_range("the number of rows", rows, 1, max_side);
  detail::check_range("the number of columns", columns, 1, max_side);
  const std::size_t width = width_for(columns, options);
  detail::check_range("width", width, columns, max_side);
  // This checks the rest of the layer's settings.
  const detail::Geometry geometry({.in_size = columns,
                                   .out_size = rows,
                                   .blocks = options.blocks.value_or(1),
                                   .complex = options.complex != false,
                                   .width = width});
  if (rows * geometry.width > max_entries) {
    throw InvalidArgument(fmt::format(
        "{} rows at a width of {} are too many entries to fit: the limit is 2^27", rows, width));
  }
  detail::check_range("tolerance", options.tolerance, 0, 1);
  detail::check_range("rate", options.rate, 0, max_rate);
}

Fit fit(const Engine& engine, HostInput matrix, std::size_t rows, std::size_t columns,
        const FitOptions& options) {
  using namespace detail::fitting;
  check_fit(rows, columns, options);
  if (matrix.type.complex && options.complex == false) {
    throw InvalidArgument("the matrix is complex, so its weights cannot be real");
  }
  const Target target(matrix, rows, columns);

  Factors start = closed_form(target, options);
  if (options.blocks) start = deepened(start, *options.blocks);
  Fit best{.factors = rounded(std::move(start))};
  best.error = best.closed_form_error = target.error_of(best.factors);

  if (best.error > options.tolerance && options.steps > 0) {
    Descended descended = descend(engine, target, best.factors, best.error, options);
    best.steps = descended.steps;
    Factors factors = rounded(std::move(descended.factors));
    if (const double error = target.error_of(factors); error < best.error) {
      best.factors = std::move(factors);
      best.error = error;
    }
  }
  best.factors = target.unscaled(std::move(best.factors));
  return best;
}

}  // namespace papilio
