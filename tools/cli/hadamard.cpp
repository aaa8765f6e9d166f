#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <papilio/papilio.hpp>

#include "cli/files.hpp"
#include "cli/slabs.hpp"
#include "cli/transforms.hpp"

namespace papilio::tools {
namespace {

std::vector<std::int8_t> read_units(NpyReader& file) {
  if (file.is_complex()) {
    throw InvalidArgument(fmt::format("{} is complex, but must hold only 1 and -1", file.name()));
  }
  const Array array = file.read({Scalar::f64});
  const std::span values = array.bytes.as<double>();
  const auto other =
      std::ranges::find_if(values, [](double value) { return std::abs(value) != 1; });
  if (other != values.end()) {
    throw InvalidArgument(
        fmt::format("entry {} of {} is {}, but must be 1 or -1; a factor goes in --scale",
                    other - values.begin(), file.name(), *other));
  }
  return {values.begin(), values.end()};
}

std::vector<std::int8_t> read_signs(const std::string& path, std::size_t row, std::size_t group) {
  NpyReader file(path);
  const std::size_t count = product(file.shape());
  // Axes of one element, as saved for broadcasting, do no harm.
  if (count != std::ranges::max(file.shape()) || (count != row && count != group)) {
    throw InvalidArgument(
        fmt::format("{} has the shape {}, but --signs takes a vector of {} values{}", file.name(),
                    to_tuple(file.shape()), row,
                    group == row ? "" : fmt::format(", or {} for each group", group)));
  }
  return read_units(file);
}

std::vector<std::int8_t> read_outer(const std::string& path, std::size_t group) {
  NpyReader file(path);
  const std::size_t order = file.shape().front();
  if (file.shape() != Shape{order, order} || group % order != 0 ||
      !std::has_single_bit(group / order)) {
    throw InvalidArgument(
        fmt::format("{} has the shape {}, but --outer takes a K x K matrix with K * 2^j = {}",
                    file.name(), to_tuple(file.shape()), group));
  }
  return read_units(file);
}

}  // namespace

void run_hadamard(const std::string& device_selector, const HadamardOptions& options) {
  NpyReader input = open_input(options);
  if (input.is_complex()) {
    throw InvalidArgument(fmt::format("{} is complex; hadamard takes real rows", input.name()));
  }
  const std::size_t row = input.shape().back();
  const std::size_t group = options.group.value_or(row);
  if (row % group != 0) {
    throw InvalidArgument(fmt::format("--group {} does not divide the {} values in a row of {}",
                                      group, row, input.name()));
  }
  Hadamard problem{
      .size = row, .norm = options.norm, .scale = options.scale, .group = options.group};
  if (options.signs) problem.signs = read_signs(*options.signs, row, group);
  if (options.outer) problem.outer = read_outer(*options.outer, group);
  const Engine engine(find_device(device_selector));
  problem.scalar = working_precision(input, engine);

  const auto plan = [&](const Shape& shape) -> Apply {
    problem.batch = product(shape) / row;
    return [&options, hadamard = engine.plan(problem)](Array stored) {
      const Array rows = to_row_major(std::move(stored));
      Array result(rows.shape, rows.type);
      options.inverse ? hadamard.inverse(rows.input(), result.output())
                      : hadamard.forward(rows.input(), result.output());
      return result;
    };
  };
  transform_file(options, input, {{problem.scalar}, input.shape().size() > 1, plan});
}

}  // namespace papilio::tools
