#pragma once

#include "plan/array.hpp"
#include "plan/pass.hpp"
#include "plan/style.hpp"
#include "plan/sweep.hpp"

namespace papilio::detail {

/// Turns a leg into a pass: chooses its tile, lists its rounds and lays out its local memory.
Pass lower(const Leg& leg, const Array& source, const Array& target, const Style& style);

}  // namespace papilio::detail
