#include "support/random_problems.hpp"

#include <variant>

#include "support/devices.hpp"
#include "support/modest_devices.hpp"

namespace papilio::test {
namespace {

/// The first seeds are those of the default tests, and meet each modest device in turn.
Engine device_of(unsigned seed, Dice& dice, const Engine& real) {
  return seed < modest_devices.size() ? invent(real, modest_devices.at(seed))
                                      : random_device(dice, real);
}

template <typename Check>
void with_random_problem(const Engine& real, unsigned seed, const Check& check_problem) {
  Dice dice(seed);
  const Engine engine = device_of(seed, dice, real);
  std::visit([&](const auto& problem) { check_problem(dice, engine, problem); },
             random_transform(dice, engine.device().limits));
}

}  // namespace

Engine random_device(Dice& dice, const Engine& real) {
  if (dice.one_in(5)) return real;
  const auto local_bytes = dice.pick<std::size_t>({1 << 10, 4 << 10, 32 << 10, 32 << 10});
  const auto vector_bytes = dice.pick<std::size_t>({0, 0, 0, 16, 32, 64});
  return invent(real, local_bytes, dice.pick<std::size_t>({1, 32, 96, 256, 256}), vector_bytes);
}

void check_random_problem(const Engine& real, unsigned seed) {
  with_random_problem(real, seed, [](Dice& dice, const Engine& engine, const auto& problem) {
    check(engine, problem, random_trial(dice));
  });
}

void check_random_hooked_problem(const Engine& real, unsigned seed) {
  with_random_problem(real, seed, [](Dice& dice, const Engine& engine, const auto& problem) {
    const Direction direction = dice.pick({Direction::forward, Direction::inverse});
    Probes probes = random_probes(dice, define(problem).target(direction));
    probes.direction = direction;
    check_hooked(engine, problem, probes, random_trial(dice));
  });
}

void check_random_layer(const Engine& real, unsigned seed) {
  Dice dice(seed);
  const Engine engine = device_of(seed, dice, real);
  const Butterfly problem = random_butterfly(dice, engine.device().limits);
  const LayerRig rig(engine, problem, random_trial(dice));
  rig.check_forward();
  const Wanted some{dice.one_in(2), dice.one_in(2), problem.bias && dice.one_in(2)};
  rig.check_backward(dice.one_in(2) && (some.input || some.twiddle || some.bias) ? some : Wanted{});
}

void check_random_hooked_layer(const Engine& real, unsigned seed) {
  Dice dice(seed);
  const Engine engine = device_of(seed, dice, real);
  const Butterfly problem = random_butterfly(dice, engine.device().limits);
  const Probes probes = random_probes(dice, output_layout(problem));
  check_hooked(engine, problem, probes, random_trial(dice));
}

void check_random_hadamard(const Engine& real, unsigned seed) {
  Dice dice(seed);
  const Engine engine = device_of(seed, dice, real);
  const Hadamard problem = random_hadamard(dice, engine.device().limits);
  check(engine, problem, random_trial(dice));
}

void check_random_convolution(const Engine& real, unsigned seed) {
  Dice dice(seed);
  const Engine engine = device_of(seed, dice, real);
  const Convolution problem = random_convolution(dice, engine.device().limits);
  check(engine, problem, random_trial(dice));
}

void check_random_hooked_convolution(const Engine& real, unsigned seed) {
  Dice dice(seed);
  const Engine engine = device_of(seed, dice, real);
  const Convolution problem = random_convolution(dice, engine.device().limits);
  const Probes probes = random_probes(dice, output_layout(problem));
  check_hooked(engine, problem, probes, random_trial(dice));
}

}  // namespace papilio::test
