#include "bench/operations.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/families.hpp"

namespace papilio::tools {

const Operation& find_operation(std::string_view name) {
  std::vector<std::string_view> known;
  for (const auto family : {fourier_operations(), window_operations(), convolution_operations(),
                            hadamard_operations(), butterfly_operations(), monarch_operations()}) {
    for (const Operation& operation : family) {
      if (operation.name == name) return operation;
      known.push_back(operation.name);
    }
  }
  throw InvalidArgument(
      fmt::format("unknown operation '{}'; use one of {}", name, fmt::join(known, ", ")));
}

}  // namespace papilio::tools
