#pragma once

#include <functional>
#include <string_view>
#include <tuple>
#include <variant>

#include <papilio/papilio.hpp>

#include "bench/case.hpp"
#include "io/stored_type.hpp"
#include "reference/half.hpp"
#include "reference/reference.hpp"

namespace papilio::tools {

/// A papilio plan with its direction and weights bound.
struct BoundPlan {
  std::variant<Plan, MonarchLayer> plan;
  Direction direction;
  std::function<void(cl_command_queue, cl_mem in, cl_mem out)> enqueue;
};

/// Computes one row on the host.
template <typename Real>
using RowReference = reference::Signal<Real> (*)(const Case&, const Array& weights,
                                                 reference::Signal<Real> row);

using RowOf = Row (*)(const Case&);

/// Peers choose their cases by family.
enum class Family {
  fft,
  rfft,
  dct,
  dst,
  windowed,
  convolution,
  hadamard,
  butterfly,
  gradient,
  step,
  monarch
};

/// All that the benchmark knows about one OP.
struct Operation {
  std::string_view name;
  Family family;
  Direction direction;
  RowOf input;
  RowOf output;
  /// The parameters that every library is given. They are the same on each call.
  Array (*weights)(const Case&);
  BoundPlan (*plan)(const Engine&, const Case&, const Array& weights);
  std::tuple<RowReference<double>, RowReference<long double>> reference;
  double (*error_bound)(const Case&, std::size_t passes);
  int type = 0;            ///< Of a DCT or DST.
  Mode mode = Mode::full;  ///< Of a convolution.
};

/// Throws InvalidArgument.
[[nodiscard]] const Operation& find_operation(std::string_view name);

/// The host values of `array` in the reference's type.
template <typename Real>
[[nodiscard]] reference::Signal<Real> to_signal(const Array& array) {
  return with_stored_type(array.type.scalar, [&]<typename Stored>(Stored) {
    const std::span scalars = array.bytes.as<Stored>();
    if (!array.type.complex) return reference::widen<Real>(scalars);
    reference::Signal<Real> signal;
    signal.reserve(scalars.size() / 2);
    for (std::size_t i = 0; i < scalars.size(); i += 2)
      signal.emplace_back(scalars[i], scalars[i + 1]);
    return signal;
  });
}

}  // namespace papilio::tools
