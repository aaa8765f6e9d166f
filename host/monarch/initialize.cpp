#include <cmath>
#include <random>

#include "monarch/geometry.hpp"

namespace papilio {

MonarchFactors initialize_monarch(const Monarch& layer, std::uint64_t seed) {
  const detail::monarch::Geometry geometry(layer);
  std::mt19937_64 bits(seed);
  const auto draw = [&](std::size_t elements, std::size_t last_dimension) {
    std::vector<double> values(elements * (layer.complex ? 2 : 1));
    const double root = std::sqrt(static_cast<double>(last_dimension));
    // The standard fixes its generators, but not its distributions.
    for (double& value : values) value = (static_cast<double>(bits() >> 11) * 0x1p-52 - 1) / root;
    return values;
  };
  return {layer, draw(geometry.first.elements(), geometry.first.columns),
          draw(geometry.second.elements(), geometry.second.columns),
          draw(layer.bias ? geometry.out_size : 0, geometry.out_size)};
}

}  // namespace papilio
