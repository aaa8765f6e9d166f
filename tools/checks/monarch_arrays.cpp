#include "checks/monarch_arrays.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace papilio::checks {
namespace {

std::string name_of(const MonarchArrays& arrays) {
  const auto& [first, second] = arrays.shapes;
  return fmt::format("Monarch {}{}, batch {}, {} to {}, ({}, {}, {}) and ({}, {}, {})",
                     arrays.type.complex ? "complex " : "", checks::name_of(arrays.type.scalar),
                     arrays.problem.batch, arrays.problem.in_size, arrays.out_size, first.blocks,
                     first.rows, first.columns, second.blocks, second.rows, second.columns);
}

void check_sums(const MonarchArrays& arrays, std::string_view result, const GuardedArray& actual,
                const Values& expected, std::size_t terms, Tally* tally) {
  check_error(reference::relative_error(actual.read(), expected),
              reference::monarch_error_bound(arrays.type.scalar, terms),
              fmt::format("the {} of {}", result, name_of(arrays)), tally);
}

/// On an out-of-order queue, on which the two calls may overlap.
MonarchLayer run_both(const Engine& engine, const MonarchArrays& arrays) {
  MonarchLayer layer = engine.plan(arrays.problem);
  const boost::compute::command_queue queue = unordered_queue(engine);
  const auto lend = [&](Direction direction) {
    return GuardedArray(engine, arrays.type, layer.scratch_bytes(direction) / arrays.type.bytes(),
                        8);
  };
  const std::array rooms{lend(Direction::forward), lend(Direction::backward)};
  const auto scratch = [&](const GuardedArray& room) {
    return Scratch(Buffer(room).memory, 8 * arrays.type.bytes());
  };
  const Event output =
      layer.forward(queue, arrays.weights(), arrays.in, arrays.out, {}, scratch(rooms[0]));
  layer
      .backward(queue, arrays.weights(), arrays.in, arrays.grad_out, arrays.gradients(), {},
                scratch(rooms[1]))
      .wait();
  output.wait();
  for (const GuardedArray& room : rooms) room.check_ends();
  return layer;
}

/// -1, 0 and 1.
Values small_integers(const MonarchArrays& arrays, std::size_t count, unsigned seed) {
  Values values = random_values(arrays.type, count, seed);
  for (auto& value : values) value = {std::round(value.real()), std::round(value.imag())};
  return values;
}

Values repeated(const Values& values, std::size_t times) {
  Values all;
  all.reserve(values.size() * times);
  for (std::size_t i = 0; i < times; ++i) all.insert(all.end(), values.begin(), values.end());
  return all;
}

}  // namespace

MonarchArrays::MonarchArrays(const Engine& engine, const Monarch& settings, unsigned seed)
    : problem(settings),
      first(engine, type, random_values(type, shapes.first.elements(), 5 * seed + 1), 1),
      second(engine, type, random_values(type, shapes.second.elements(), 5 * seed + 2), 3),
      bias(engine, type, random_values(type, out_size, 5 * seed + 3), 5),
      in(engine, type, random_values(type, problem.batch * problem.in_size, 5 * seed + 4), 7),
      grad_out(engine, type, random_values(type, problem.batch * out_size, 5 * seed + 5), 9),
      out(engine, type, problem.batch * out_size, 11),
      grad_input(engine, type, problem.batch * problem.in_size, 13),
      grad_first(engine, type, shapes.first.elements(), 15),
      grad_second(engine, type, shapes.second.elements(), 17),
      grad_bias(engine, type, out_size, 19) {}

MonarchWeights MonarchArrays::weights() const {
  return {first, second, problem.bias ? bias : Buffer()};
}

MonarchGradients MonarchArrays::gradients() const {
  return {grad_input, grad_first, grad_second, problem.bias ? grad_bias : Buffer()};
}

reference::Monarch<long double> MonarchArrays::host_layer() const {
  return {problem.in_size, out_size,      shapes,
          first.read(),    second.read(), problem.bias ? bias.read() : Values()};
}

void MonarchArrays::check_output(Tally* tally) const {
  check_sums(*this, "output", out, reference::monarch(host_layer(), in.read()),
             shapes.first.columns + shapes.second.columns, tally);
}

void MonarchArrays::check_gradients(Tally* tally) const {
  const auto expected = reference::monarch_gradients(host_layer(), in.read(), grad_out.read());
  const std::size_t batch = problem.batch;
  check_sums(*this, "input's gradient", grad_input, expected.input,
             shapes.second.rows + shapes.first.rows, tally);
  check_sums(*this, "first gradient", grad_first, expected.first, shapes.second.rows + batch,
             tally);
  check_sums(*this, "second gradient", grad_second, expected.second, shapes.first.columns + batch,
             tally);
  if (problem.bias) check_sums(*this, "bias's gradient", grad_bias, expected.bias, batch, tally);
}

MonarchLayer check(const Engine& engine, const Monarch& problem, Tally* tally) {
  const MonarchArrays arrays(engine, problem);
  const auto arguments = [&] {
    return std::array{arrays.first.bytes(), arrays.second.bytes(), arrays.bias.bytes(),
                      arrays.in.bytes(), arrays.grad_out.bytes()};
  };
  const auto before = arguments();
  MonarchLayer layer = run_both(engine, arrays);
  require(arguments() == before, "an input was changed");
  arrays.check_output(tally);
  arrays.check_gradients(tally);
  return layer;
}

MonarchLayer check_exactly(const Engine& engine, const Monarch& problem) {
  constexpr std::size_t period = 3;
  require(problem.batch % period == 0, "the batch must be a multiple of 3");
  const std::size_t repeats = problem.batch / period;
  MonarchArrays arrays(engine, problem);
  const Values rows = small_integers(arrays, period * problem.in_size, 1);
  const Values grad_rows = small_integers(arrays, period * arrays.out_size, 2);
  arrays.in.write(repeated(rows, repeats));
  arrays.grad_out.write(repeated(grad_rows, repeats));
  arrays.first.write(small_integers(arrays, arrays.shapes.first.elements(), 3));
  arrays.second.write(small_integers(arrays, arrays.shapes.second.elements(), 4));
  arrays.bias.write(small_integers(arrays, arrays.out_size, 5));

  MonarchLayer layer = run_both(engine, arrays);
  const auto host = arrays.host_layer();
  const auto expected = reference::monarch_gradients(host, rows, grad_rows);
  const auto compare = [&](const GuardedArray& actual, const Values& right, std::string_view part) {
    if (actual.read() != right) throw Mismatch(fmt::format("{} of {}", part, name_of(arrays)));
  };
  compare(arrays.out, repeated(reference::monarch(host, rows), repeats), "wrong output");
  compare(arrays.grad_input, repeated(expected.input, repeats), "wrong input gradient");
  compare(arrays.grad_first, reference::scaled(expected.first, repeats), "wrong first gradient");
  compare(arrays.grad_second, reference::scaled(expected.second, repeats), "wrong second gradient");
  if (problem.bias)
    compare(arrays.grad_bias, reference::scaled(expected.bias, repeats), "wrong bias gradient");
  return layer;
}

}  // namespace papilio::checks
