#pragma once

#include "io/half.hpp"

namespace papilio::reference {

using io::BrainHalf;
using io::Half;

}  // namespace papilio::reference
