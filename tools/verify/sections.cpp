#include "verify/sections.hpp"

#include <array>
#include <bit>

#include "checks/random.hpp"

namespace papilio::verify {
namespace {

using checks::Dice;

constexpr std::size_t every_length_to = 1024;
constexpr std::array length_classes{&Dice::smooth_length, &Dice::prime_length, &Dice::any_length};
constexpr std::array scalars{Scalar::f32, Scalar::f64, Scalar::f16, Scalar::bf16};

checks::Shape rows_of(std::size_t length) { return {modest_batch(length), length}; }

std::vector<Case> both_ways(const Problem& problem,
                            const checks::Trial& trial = checks::out_of_place) {
  return {{problem, Direction::forward, trial}, {problem, Direction::inverse, trial}};
}

/// Both directions, and then one again with other arguments to the same kernels.
template <typename Transform>
std::vector<Case> with_variation(Dice& dice, Transform problem) {
  std::vector<Case> cases = both_ways(problem);
  problem.norm = dice.pick({Norm::ortho, Norm::forward});
  problem.scale = dice.pick({1.0, -0.3});
  checks::Trial trial = checks::random_trial(dice);
  trial.in_place = std::same_as<Transform, Fft>;  // Dense real rows would take another pass.
  cases.push_back(both_ways(problem, trial)[dice.below(2)]);
  return cases;
}

template <typename Transform>
Section every_length(Dice& dice) {
  Section section;
  for (std::size_t length = 1; length <= every_length_to; ++length) {
    section.push_back(with_variation(dice, Transform{.shape = rows_of(length)}));
  }
  return section;
}

template <typename Transform>
Section each_class_in_each_octave(Dice& dice) {
  Section section;
  for (std::size_t most = 1 << 24; most > every_length_to; most /= 2) {
    for (const auto draw : length_classes) {
      section.push_back(both_ways(Transform{.shape = rows_of((dice.*draw)(most))}));
    }
  }
  return section;
}

Section powers_of_two() {
  Section section;
  for (std::size_t length = 1 << 27; length > 1; length /= 2) {
    for (const Scalar scalar : {Scalar::f32, Scalar::f64}) {
      const bool in_place = (std::countr_zero(length) % 2 == 0) == (scalar == Scalar::f32);
      section.push_back(
          both_ways(Fft{.shape = rows_of(length), .scalar = scalar}, {.in_place = in_place}));
    }
  }
  return section;
}

/// Every transform with every class of length, in precisions that take turns.
Section each_transform_and_class(Dice& dice) {
  Section section;
  std::size_t turn = 0;
  const auto add = [&](auto problem) {
    for (const auto draw : length_classes) {
      problem.shape = rows_of((dice.*draw)(dice.pick<std::size_t>({40, 600, 5000, 70'000})));
      problem.scalar = scalars.at(turn++ % scalars.size());
      problem.norm = Norm::ortho;  // It keeps long sums within the range of f16.
      section.push_back(both_ways(problem));
    }
  };
  for (int type = 1; type <= 4; ++type) {
    add(Dct{.type = type});
    add(Dst{.type = type});
  }
  for (std::size_t round = 0; round < scalars.size(); ++round) add(Fft{});
  for (std::size_t round = 0; round < scalars.size(); ++round) add(Rfft{});
  return section;
}

Section hadamard_powers_of_two() {
  Section section;
  for (std::size_t size = 1 << 20; size > 1; size /= 2) {
    section.push_back(both_ways(Hadamard{.batch = modest_batch(size), .size = size}));
  }
  return section;
}

Section butterfly_powers_of_two(Dice& dice) {
  Section section;
  for (std::size_t size = 1 << 19; size > 1; size /= 2) {
    const Butterfly layer{.batch = modest_batch(size) + 2,
                          .in_size = size,
                          .stride = dice.pick({Stride::increasing, Stride::decreasing}),
                          .complex = dice.one_in(2)};
    section.push_back({{layer, size <= 1 << 16 ? Direction::backward : Direction::forward}});
  }
  return section;
}

/// Any offsets and placement, now and then with small tiles, another write-back or hooks.
Case random_case(Dice& dice, const Problem& problem) {
  Case work{.problem = problem, .trial = checks::random_trial(dice), .hooks = dice.one_in(8)};
  work.trial.in_place = dice.one_in(2);
  if (dice.one_in(4)) work.trial.tuning.max_tile_bytes = dice.pick<std::size_t>({2048, 8192});
  if (dice.one_in(8)) {
    work.trial.tuning.write_back = dice.pick(
        {WriteBack::direct, WriteBack::striped, WriteBack::vectorised, WriteBack::transposed});
  }
  return work;
}

std::vector<Case> with_inverse(const Case& work) {
  return {work, {work.problem, Direction::inverse, work.trial}};
}

}  // namespace

std::vector<Section> drawn_sections(Dice& dice, std::size_t random, const DeviceLimits& limits) {
  std::vector<Section> sections{every_length<Fft>(dice),
                                every_length<Rfft>(dice),
                                each_transform_and_class(dice),
                                hadamard_powers_of_two(),
                                butterfly_powers_of_two(dice),
                                powers_of_two(),
                                each_class_in_each_octave<Fft>(dice),
                                each_class_in_each_octave<Rfft>(dice)};
  Section transforms;
  Section hadamards;
  Section convolutions;
  Section layers;
  for (std::size_t i = 0; i < random; ++i) {
    switch (i % 7) {
      case 1:
        convolutions.push_back({random_case(dice, checks::random_convolution(dice, limits))});
        break;
      case 3:
        hadamards.push_back(with_inverse(random_case(dice, checks::random_hadamard(dice, limits))));
        break;
      case 5:
        layers.push_back({random_case(dice, checks::random_butterfly(dice, limits))});
        layers.back().front().direction = Direction::backward;
        break;
      default:
        transforms.push_back(std::visit(
            [&](const auto& problem) { return with_inverse(random_case(dice, problem)); },
            checks::random_transform(dice, limits)));
    }
  }
  sections.insert(sections.begin(), {transforms, convolutions, hadamards, layers});
  return sections;
}

}  // namespace papilio::verify
