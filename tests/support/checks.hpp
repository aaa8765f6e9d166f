#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <papilio/papilio.hpp>

#include <doctest/doctest.h>

#include "support/guarded_array.hpp"
#include "support/values.hpp"

namespace papilio::test {

/// How check() plans and runs a problem.
struct Trial {
  Tuning tuning{};
  std::size_t in_offset = GuardedArray::guard_elements;
  std::size_t out_offset = GuardedArray::guard_elements;
  bool in_place = true;  ///< As well as out of place, where input and output are alike.
};

inline constexpr Trial odd_offsets{.in_offset = 1, .out_offset = 3};

// Each plans the problem and runs it on random values in every direction that it has. It checks
// the results against the reference, that the input is kept, and that nothing else is written.
Transform check(const Engine& engine, const Fft& problem, const Trial& trial = {});
Transform check(const Engine& engine, const Hadamard& problem, const Trial& trial = {});
Layer check(const Engine& engine, const Butterfly& problem, const Trial& trial = {});

/// A layer with random parameters, as the reference takes it.
reference::Layer<long double> random_layer(const Butterfly& problem, unsigned seed = 1);
/// Checks the output of a layer against the promised accuracy.
void check_layer_output(const Values& actual, const Values& expected, Scalar scalar = Scalar::f32);
/// Checks the unscaled f32 spectra of rows of `length` points.
void check_spectra(const Values& actual, const Values& rows, std::size_t length);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace papilio::test
