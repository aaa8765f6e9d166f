#include "support/embedded.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>
#include <boost/compute/command_queue.hpp>

#include "support/checks.hpp"

namespace papilio::test {
namespace {

namespace compute = boost::compute;

constexpr std::size_t guard_elements = 33;

// It has no barrier of its own, and neighbouring work-items fill and drain what others transform.
constexpr std::string_view caller = R"(
__kernel __attribute__((reqd_work_group_size(f_GROUP_SIZE, 1, 1)))
void call(__global {0}* data, __global const {1}* twiddle, __global const {1}* bias) {{
  __local {0} all[f_ARRAY_SIZE + 2 * {2}] __attribute__((aligned(128)));
  const uint last = f_ARRAY_SIZE + 2 * {2} - 1;
  for (uint i = get_local_id(0); i <= last; i += f_GROUP_SIZE) all[last - i] = data[last - i];
  f(all + {2}{3});
  for (uint i = get_local_id(0); i <= last; i += f_GROUP_SIZE) data[last - i] = all[last - i];
}})";

/// Where each real and imaginary part lies among the scalars of an array, in the order of encode().
std::vector<std::size_t> places_of(const ArrayLayout& layout, std::size_t start) {
  std::vector<std::size_t> places;
  for (const std::size_t position : layout.positions()) {
    for (std::size_t part = 0; part < layout.width(); ++part)
      places.push_back(start + position * layout.width() + part);
  }
  return places;
}

Values call(const Engine& engine, const EmbeddedFunction& function, const ArrayLayout& source,
            const ArrayLayout& target, const Values& input, const HostLayer& layer = {}) {
  const ElementType real{source.type.scalar};
  const ElementType element{real.scalar, source.type.complex || target.type.complex};
  CHECK(function.local_bytes == function.array_size * element.bytes());
  CHECK(function.local_bytes <= engine.device().limits.local_bytes);
  CHECK(function.group_size <= engine.device().limits.max_group_size);

  const std::size_t guard = guard_elements * element.bytes() / real.bytes();
  constexpr long double untouched = 12345;
  Values scalars(guard, untouched);
  scalars.resize(guard + function.local_bytes / real.bytes(),
                 std::numeric_limits<long double>::quiet_NaN());
  scalars.resize(scalars.size() + guard, untouched);
  const Values given = decode(encode(input, source.type), real);
  for (std::size_t i = 0; const std::size_t place : places_of(source, guard))
    scalars.at(place) = given[i++];

  const std::string type = real.scalar == Scalar::f64 ? "double" : "float";
  const std::string weights =
      std::string(layer.twiddle.empty() ? "" : ", twiddle") + (layer.bias.empty() ? "" : ", bias");
  const compute::program program = build_strictly(
      engine, function.source + fmt::format(caller, element.complex ? type + "2" : type, type,
                                            guard_elements, weights));
  const ElementType weight{real.scalar, layer.settings.complex};
  scalars = decode(
      run_group(engine, program, "call", function.group_size,
                {encode(scalars, real), encode(layer.twiddle, weight), encode(layer.bias, weight)}),
      real);

  CHECK(std::ranges::count(std::span(scalars).first(guard), untouched) == guard);
  CHECK(std::ranges::count(std::span(scalars).last(guard), untouched) == guard);
  Values result;
  for (const std::size_t place : places_of(target, guard)) result.push_back(scalars.at(place));
  return decode(encode(result, real), target.type);
}

}  // namespace

compute::program build_strictly(const Engine& engine, const std::string& source) {
  auto program = compute::program::create_with_source(source, compute::context(engine.context()));
  program.build("-cl-std=CL1.2 -Werror");
  return program;
}

std::vector<std::byte> run_group(const Engine& engine, const compute::program& program,
                                 const std::string& kernel, std::size_t group_size,
                                 const std::vector<std::vector<std::byte>>& arrays) {
  compute::command_queue queue(engine.queue());
  compute::kernel launched(program, kernel);
  std::vector<compute::buffer> buffers;
  for (const std::vector<std::byte>& array : arrays) {
    buffers.emplace_back(queue.get_context(), std::max<std::size_t>(array.size(), 1));
    if (!array.empty()) queue.enqueue_write_buffer(buffers.back(), 0, array.size(), array.data());
    launched.set_arg(buffers.size() - 1, buffers.back());
  }
  queue.enqueue_1d_range_kernel(launched, 0, group_size, group_size);
  std::vector<std::byte> result(arrays.front().size());
  queue.enqueue_read_buffer(buffers.front(), 0, result.size(), result.data());
  return result;
}

void check_function(const Engine& engine, const EmbeddedFunction& function,
                    const Definition& definition, Direction direction) {
  const ArrayLayout& source = definition.source(direction);
  const Values input = random_values(source.type, source.count());
  const Values output = call(engine, function, source, definition.target(direction), input);
  CHECK(reference::relative_error(output, definition.apply(input, direction)) <=
        definition.error_bound(1));
}

void check_embedded(const Engine& engine, const Butterfly& problem, Embedding embedding) {
  embedding.name = std::string("f");
  const ArrayLayout source = layout_of(problem, problem.in_size, problem.real_input);
  const ArrayLayout target = layout_of(problem, out_size_of(problem), problem.real_output);
  INFO(name_of(problem));
  const HostLayer layer = random_layer(problem);
  const Values input = random_values(source.type, source.count());
  const Values output =
      call(engine, embed(problem, engine.device().limits, embedding), source, target, input, layer);
  CHECK(reference::relative_error(output, reference::butterfly(layer, input)) <=
        reference::error_bound(problem));
}

}  // namespace papilio::test
