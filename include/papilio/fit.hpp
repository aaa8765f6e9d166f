#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include <papilio/export.h>
#include <papilio/data.hpp>
#include <papilio/engine.hpp>
#include <papilio/factors.hpp>

namespace papilio {

/// What fit() may build, and how hard it tries. Where `blocks`, `width` or `complex` is left open,
/// it takes the smallest layer, unless a larger one at least halves the error.
struct FitOptions {
  std::optional<std::size_t> blocks{};
  std::optional<std::size_t> width{};
  std::optional<bool> complex{};  ///< Complex weights give a real matrix as their real part.
  std::optional<Stride> stride{};
  bool permute = true;       ///< Whether the layer may reorder its input or its output.
  double tolerance = 1e-6;   ///< The relative error at which to stop.
  std::size_t steps = 1000;  ///< Of gradient descent, at most.
  double rate = 0.05;        ///< Adam's first learning rate, over the closed form's error.
  std::uint64_t seed = 0;    ///< Of the small random move that descent starts with.
  /// Called every few steps with the best error so far.
  std::function<void(std::size_t steps, double error)> progress{};
};

/// Errors are the Frobenius norm of the difference over that of the matrix, or 0 if both are zero.
struct Fit {
  Factors factors;   ///< Rounded to the matrix's precision, which is also the layer's scalar.
  double error = 0;  ///< Of `factors`, by applying them.
  double closed_form_error = 0;  ///< Before gradient descent. Never less than `error`.
  std::size_t steps = 0;         ///< Of gradient descent.
};

/// Finds a layer that takes x to nearly matrix * x: in closed form on the host and then, if that
/// misses the tolerance, by gradient descent on the engine's queue. The matrix is row-major, real
/// or complex, of f32 or f64.
[[nodiscard]] PAPILIO_API Fit fit(const Engine& engine, HostInput matrix, std::size_t rows,
                                  std::size_t columns, const FitOptions& options = {});

/// Throws the InvalidArgument that fit() would for this shape, so that a matrix need not be loaded.
PAPILIO_API void check_fit(std::size_t rows, std::size_t columns, const FitOptions& options = {});

}  // namespace papilio
