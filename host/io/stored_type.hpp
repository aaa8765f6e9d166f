#pragma once

#include "io/array.hpp"
#include "io/half.hpp"

namespace papilio::io {

/// Calls `action` with a zero of the C++ type that `scalar` is stored in.
template <typename Action>
decltype(auto) with_stored_type(Scalar scalar, const Action& action) {
  if (scalar == Scalar::f16) return action(Half{});
  if (scalar == Scalar::bf16) return action(BrainHalf{});
  return with_real_type(scalar, action);
}

}  // namespace papilio::io
