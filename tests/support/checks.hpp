#pragma once

// The checks of `papilio verify`, for tests. One that fails throws, and so fails its test.

#include <cstddef>
#include <string_view>

#include <doctest/doctest.h>

#include "checks/checks.hpp"
#include "checks/convolutions.hpp"
#include "checks/layer_rig.hpp"
#include "checks/long_transform.hpp"
#include "checks/monarch_arrays.hpp"
#include "checks/outer_matrices.hpp"
#include "checks/probes.hpp"

namespace papilio::test {

using namespace checks;

/// Checks the unscaled f32 spectra of rows of `length` points.
inline void check_spectra(const Values& actual, const Values& rows, std::size_t length) {
  const Values expected = reference::dft(rows, {rows.size() / length, length}, {1});
  CHECK(reference::relative_error(actual, expected) <= reference::error_bound(Scalar::f32, length));
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace papilio::test

#define CHECK_REFUSED(call, words) \
  CHECK_THROWS_WITH_AS((void)(call), doctest::Contains(words), papilio::InvalidArgument)
