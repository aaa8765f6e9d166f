#include "io/array.hpp"

#include <limits>

#include <fmt/format.h>
#include <papilio/error.hpp>

namespace papilio::tools {

std::size_t product(const Shape& shape, std::size_t factor) {
  constexpr std::size_t largest = std::numeric_limits<std::ptrdiff_t>::max();
  for (const std::size_t extent : shape) {
    if (extent != 0 && factor > largest / extent) {
      throw InvalidArgument(fmt::format("the shape {} is too large to address", to_tuple(shape)));
    }
    factor *= extent;
  }
  return factor;
}

std::string to_tuple(const Shape& shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

}  // namespace papilio::tools
