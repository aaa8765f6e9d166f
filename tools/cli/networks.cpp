#include <fmt/format.h>
#include <papilio/papilio.hpp>

#include "cli/files.hpp"
#include "cli/transforms.hpp"

namespace papilio::tools {

void run_hadamard(const std::string& device_selector, const HadamardOptions& options) {
  NpyReader input = open_input(options);
  if (input.is_complex()) {
    throw InvalidArgument(fmt::format("{} is complex; hadamard takes real rows", input.name()));
  }
  const std::size_t row = input.shape().back();
  const std::size_t size = options.group.value_or(row);
  if (row % size != 0) {
    throw InvalidArgument(fmt::format("--group {} does not divide the {} values in a row of {}",
                                      size, row, input.name()));
  }
  const Engine engine(find_device(device_selector));
  const Hadamard problem{.batch = product(input.shape()) / size,
                         .size = size,
                         .scalar = working_precision(input, engine),
                         .norm = options.norm};
  const Transform hadamard = engine.plan(problem);

  const Array result(input.shape(), {problem.scalar});
  hadamard.forward(input.read(result.type).input(), result.output());
  write_result(options, input, result);
}

}  // namespace papilio::tools
