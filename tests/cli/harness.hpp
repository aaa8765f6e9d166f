#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <doctest/doctest.h>

#include "../support/sandbox.hpp"
#include "io/array.hpp"
#include "reference/reference.hpp"

namespace papilio::tools::testing {

using namespace io;
using test::read_text;
using test::Sandbox;
using Signal = reference::Signal<long double>;

constexpr ElementType real32{Scalar::f32, false};
constexpr ElementType real64{Scalar::f64, false};
constexpr ElementType complex32{Scalar::f32, true};
constexpr ElementType complex64{Scalar::f64, true};

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// Runs a line of shell, in which `papilio` is the program under test.
Outcome run(std::string_view line);
/// Requires status 0 and returns the standard output.
std::string succeed(std::string_view line);
/// Checks the status, and that standard error names the cause.
void check_refusal(std::string_view line, int status, std::string_view cause);

[[nodiscard]] bool contains(std::string_view text, std::string_view part);

/// Writes a .npy file of random values, which f32 holds exactly, and returns them.
Signal save_random(const std::filesystem::path& path, const Shape& shape, ElementType type);
[[nodiscard]] Signal load(const std::filesystem::path& path);
/// Checks the shape and the element type of a .npy file, and its error against `expected`.
void check_array(const std::filesystem::path& path, const Shape& shape, ElementType type,
                 const Signal& expected, double bound);

}  // namespace papilio::tools::testing
