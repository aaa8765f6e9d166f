#pragma once

#include <functional>
#include <string_view>
#include <tuple>

#include <papilio/papilio.hpp>

#include "bench/case.hpp"
#include "io/array.hpp"
#include "reference/reference.hpp"

namespace papilio::tools {

/// A papilio plan with its direction and weights bound.
struct BoundPlan {
  Plan plan;
  Direction direction;
  std::function<void(cl_command_queue, cl_mem in, cl_mem out)> enqueue;
};

/// Computes one row on the host.
template <typename Real>
using RowReference = reference::Signal<Real> (*)(const Case&, const Array& weights,
                                                 reference::Signal<Real> row);

/// Peers choose their cases by family.
enum class Family { dft, hadamard, butterfly };

/// All that the benchmark knows about one OP.
struct Operation {
  std::string_view name;
  Family family;
  Direction direction;
  Row (*input)(const Case&);
  Row (*output)(const Case&);
  /// The parameters that every library is given. They are the same on each call.
  Array (*weights)(const Case&);
  BoundPlan (*plan)(const Engine&, const Case&, const Array& weights);
  std::tuple<RowReference<double>, RowReference<long double>> reference;
  double (*error_bound)(const Case&);
};

/// Throws InvalidArgument.
[[nodiscard]] const Operation& find_operation(std::string_view name);

/// The host values of `array` in the reference's type.
template <typename Real>
[[nodiscard]] reference::Signal<Real> to_signal(const Array& array) {
  return with_real_type(array.type.scalar, [&]<typename Stored>(Stored) {
    return array.type.complex ? reference::widen<Real>(array.bytes.as<std::complex<Stored>>())
                              : reference::widen<Real>(array.bytes.as<Stored>());
  });
}

}  // namespace papilio::tools
