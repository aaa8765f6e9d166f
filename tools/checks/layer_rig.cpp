#include "checks/layer_rig.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

namespace papilio::checks {

std::size_t out_size_of(const Butterfly& problem) {
  return problem.out_size.value_or(problem.in_size);
}

ElementType weight_type_of(const Butterfly& problem) {
  return {problem.scalar == Scalar::f64 ? Scalar::f64 : Scalar::f32, problem.complex};
}

ArrayLayout layout_of(const Butterfly& problem, std::size_t size, bool real) {
  return {{problem.scalar, problem.complex && !real},
          {problem.batch, problem.groups, size, problem.columns}};
}

std::string name_of(const Butterfly& problem) {
  std::string name = fmt::format(
      "batch {}, groups {}, in_size {}, out_size {}, columns {}, width {}, blocks {}, {}",
      problem.batch, problem.groups, problem.in_size, out_size_of(problem), problem.columns,
      2 * twiddle_shape(problem).at(3), problem.blocks, checks::name_of(problem.scalar));
  for (const auto& [set, flag] : {std::pair{problem.stride == Stride::decreasing, "decreasing"},
                                  {problem.complex, "complex"},
                                  {problem.bias, "bias"},
                                  {problem.transpose, "transpose"},
                                  {problem.conjugate, "conjugate"},
                                  {problem.real_input, "real_input"},
                                  {problem.real_output, "real_output"},
                                  {!problem.input_permutation.empty(), "input_permutation"},
                                  {!problem.output_permutation.empty(), "output_permutation"}}) {
    if (set) name += fmt::format(", {}", flag);
  }
  return name;
}

namespace {

long double energy(const Values& values) {
  return std::transform_reduce(values.begin(), values.end(), 0.0L, std::plus{},
                               [](const auto& value) { return norm(value); });
}

/// How many of the values that should be exactly zero are not.
std::size_t spoilt_zeros(const Values& actual, const Values& expected) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (expected[i] == 0.0L && actual[i] != 0.0L) ++count;
  }
  return count;
}

}  // namespace

ArrayLayout output_layout(const Butterfly& problem) {
  return layout_of(problem, out_size_of(problem), problem.real_output);
}

HostLayer random_layer(const Butterfly& problem, unsigned seed) {
  const ElementType type = weight_type_of(problem);
  // Noise around a rotation: general matrices whose long products stay well conditioned.
  Values twiddle = random_values(type, product(twiddle_shape(problem)), seed + 100);
  for (std::size_t i = 0; i < twiddle.size(); ++i) {
    twiddle[i] = twiddle[i] / 4.0L + (i % 4 == 1 ? -0.6875L : 0.6875L);
  }
  const std::size_t biases = problem.bias ? problem.groups * out_size_of(problem) : 0;
  return {problem, decode(encode(twiddle, type), type), random_values(type, biases, seed + 200)};
}

LayerRig::LayerRig(const Engine& engine, const Butterfly& problem, const Trial& trial)
    : engine_(engine),
      problem_(problem),
      trial_(trial),
      name_(name_of(problem)),
      layer_(engine.plan(problem, trial.tuning)),
      source_(layout_of(problem, problem.in_size, problem.real_input)),
      target_(output_layout(problem)),
      weight_type_(weight_type_of(problem)),
      parameters_(random_layer(problem)),
      input_(random_values(source_.type, source_.count())),
      grad_output_(random_values(target_.type, target_.count(), 2)) {}

Values LayerRig::forward(const HostLayer& parameters, const Values& input) const {
  const GuardedArray twiddle = upload_twiddle(parameters.twiddle);
  const GuardedArray bias = upload(weight_type_, parameters.bias);
  const GuardedArray in = upload(source_.type, input);
  const GuardedArray out(engine_, target_, trial_.out_offset);
  layer_.forward(engine_.queue(), as_weights(twiddle, bias), in, out).wait();
  return out.read();
}

HostGradients LayerRig::backward(Wanted wanted) const {
  wanted.bias = wanted.bias && problem_.bias;
  const std::array given{upload_twiddle(parameters_.twiddle),
                         upload(weight_type_, parameters_.bias), upload(source_.type, input_),
                         upload(target_.type, grad_output_)};
  const std::array before{given[0].bytes(), given[1].bytes(), given[2].bytes(), given[3].bytes()};
  const GuardedArray input(engine_, source_, trial_.out_offset);
  const GuardedArray twiddle(engine_, weight_type_, parameters_.twiddle.size(), trial_.out_offset);
  const GuardedArray bias(engine_, weight_type_, problem_.groups * out_size_of(problem_),
                          trial_.out_offset);

  const auto offer = [](const GuardedArray& array, bool on) { return on ? array : Buffer{}; };
  const Gradients gradients{offer(input, wanted.input), offer(twiddle, wanted.twiddle),
                            offer(bias, wanted.bias)};
  run_with_scratch(engine_, trial_.own_scratch ? layer_.scratch_bytes(Direction::backward) : 0,
                   [&](Scratch scratch) {
                     return layer_.backward(engine_.queue(), as_weights(given[0], given[1]),
                                            offer(given[2], wanted.twiddle || wanted.bias),
                                            given[3], gradients, {}, scratch);
                   });
  require(std::ranges::equal(given, before, {}, &GuardedArray::bytes), "an input was changed");
  const auto read = [](const GuardedArray& array, bool on) { return on ? array.read() : Values{}; };
  return {read(input, wanted.input), read(twiddle, wanted.twiddle), read(bias, wanted.bias)};
}

Run LayerRig::forward_run(const Layer& layer) const {
  const auto enqueue = [this, layer, twiddle = upload_twiddle(parameters_.twiddle),
                        bias = upload(weight_type_, parameters_.bias)](Buffer in, Buffer out,
                                                                       Scratch scratch) {
    return layer.forward(engine_.queue(), as_weights(twiddle, bias), in, out, {}, scratch);
  };
  return {.problem = name_,
          .enqueue = enqueue,
          .scratch_bytes =
              [layer](Placement placement) {
                return layer.scratch_bytes(Direction::forward, placement);
              },
          .source = source_,
          .target = target_,
          .apply = [this](const Values& input) { return reference::butterfly(parameters_, input); },
          .bound = reference::error_bound(problem_, layer.passes())};
}

Trial LayerRig::forward_trial() const {
  Trial possible = trial_;
  possible.in_place &= source_.shape == target_.shape && source_.type == target_.type;
  return possible;
}

void LayerRig::check_forward() const {
  in_context(layer_.explain(), [&] { check_run(engine_, forward_run(layer_), forward_trial()); });
}

void LayerRig::check_backward(Wanted wanted) const {
  in_context(fmt::format("{}, {}; gradients of input {}, twiddle {}, bias {}\n{}", name_,
                         describe(engine_), wanted.input, wanted.twiddle, wanted.bias,
                         layer_.explain(Direction::backward)),
             [&] { compare_gradients(wanted); });
}

void LayerRig::compare_gradients(Wanted wanted) const {
  const std::size_t passes = layer_.passes(Direction::backward);
  const HostGradients actual = backward(wanted);
  const HostGradients expected = reference::butterfly_gradients(parameters_, input_, grad_output_);
  const auto check_part = [&](std::string_view part, Values HostGradients::*values, double bound) {
    if ((actual.*values).empty()) return;
    check_error(reference::relative_error(actual.*values, expected.*values), bound,
                fmt::format("the gradient of the {}", part), trial_.tally);
  };
  const double sum_bound = reference::parameter_error_bound(problem_, passes);
  // A few sums may happen to cancel. Their errors are still those of sums of the usual size.
  const auto cancellation =
      static_cast<double>(std::sqrt(energy(grad_output_) / energy(expected.bias)));
  check_part("input", &HostGradients::input, reference::error_bound(problem_, passes));
  check_part("twiddle", &HostGradients::twiddle, sum_bound);
  check_part("bias", &HostGradients::bias, sum_bound * std::max(cancellation, 1.0));
  require(spoilt_zeros(actual.twiddle, expected.twiddle) == 0, "a gradient of zero is not exact");

  const HostGradients again = backward(wanted);
  const bool repeats =
      again.input == actual.input && again.twiddle == actual.twiddle && again.bias == actual.bias;
  require(repeats, "a second run gave other gradients");
}

GuardedArray LayerRig::upload(ElementType type, const Values& values) const {
  if (values.empty()) return {engine_, type, 1};
  return {engine_, type, values, trial_.in_offset};
}

GuardedArray LayerRig::upload_twiddle(const Values& values) const {
  return {engine_, weight_type_, values, 4 * trial_.in_offset};  // It starts on a whole matrix.
}

Weights LayerRig::as_weights(const GuardedArray& twiddle, const GuardedArray& bias) const {
  return {twiddle, problem_.bias ? bias : Buffer{}};
}

Layer check(const Engine& engine, const Butterfly& problem, const Trial& trial) {
  const LayerRig rig(engine, problem, trial);
  rig.check_forward();
  return rig.layer();
}

Layer check_training(const Engine& engine, const Butterfly& problem, const Trial& trial) {
  const LayerRig rig(engine, problem, trial);
  rig.check_forward();
  rig.check_backward();
  return rig.layer();
}

}  // namespace papilio::checks
