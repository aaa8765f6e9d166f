#include "tune/difference.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "io/stored_type.hpp"
#include "tune/knobs.hpp"

namespace papilio::detail {
namespace {

/// How many roundings weigh on a result. Errors grow with the root of that.
double depth_of(const Problem& problem, Memory result) {
  const std::size_t length = product(transformed_lengths(problem));
  const double stages = std::max(std::log2(static_cast<double>(length)), 4.0);
  if (std::holds_alternative<Convolution>(problem)) return 4 * stages;
  if (std::holds_alternative<Hadamard>(problem))
    return stages + static_cast<double>(length >> std::countr_zero(length)) / 2;
  const auto* layer = std::get_if<Butterfly>(&problem);
  if (layer == nullptr) return stages;
  const std::size_t terms = result == Memory::output ? 0 : layer->batch * layer->columns;
  return 2 * std::max(static_cast<double>(layer->blocks) * stages, 16.0) +
         static_cast<double>(terms) / 9;
}

}  // namespace

double difference(std::span<const std::byte> actual, std::span<const std::byte> expected,
                  const Extent& extent, bool checks_gaps) {
  return io::with_stored_type(extent.type.scalar, [&]<typename Stored>(Stored) {
    const auto* ours = reinterpret_cast<const Stored*>(actual.data());
    const auto* theirs = reinterpret_cast<const Stored*>(expected.data());
    double error = 0;
    double energy = 0;
    double worst = 0;
    double largest = 0;
    for (std::size_t i = 0; i < expected.size() / sizeof(Stored); ++i) {
      const double our = ours[i];
      const double their = theirs[i];
      if (extent.has_gaps && std::isnan(their) && (std::isnan(our) || !checks_gaps)) continue;
      error += (our - their) * (our - their);
      energy += their * their;
      worst = std::max(worst, std::abs(our - their));
      largest = std::max(largest, std::abs(their));
    }
    // A few wrong scalars would vanish in the norm of a large array. Rounding alone may put one
    // scalar several times further off than the mean.
    return error == 0 ? 0 : std::max(std::sqrt(error / energy), worst / largest / 4);
  });
}

double tolerance(const Problem& problem, Memory result, std::size_t passes) {
  const Scalar scalar = std::visit([](const auto& kind) { return kind.scalar; }, problem);
  const double arithmetic = scalar == Scalar::f64 ? std::numeric_limits<double>::epsilon() / 2
                                                  : std::numeric_limits<float>::epsilon() / 2;
  const double storage = scalar == Scalar::f16    ? io::Half::roundoff
                         : scalar == Scalar::bf16 ? io::BrainHalf::roundoff
                                                  : 0;
  return 3 * arithmetic * std::sqrt(depth_of(problem, result)) +
         static_cast<double>(passes) * storage;
}

}  // namespace papilio::detail
