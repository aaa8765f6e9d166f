#pragma once

#include <papilio/problems.hpp>

#include "plan/arithmetic.hpp"
#include "plan/roots.hpp"

namespace papilio::detail {

/// The DFT of a signal whose length has small factors, computed more precisely than `scalar`. Its
/// bins lie as unordered_dft() leaves them for these `pieces`, and so in order if there is just
/// one.
Entries host_dft(Entries signal, const Sizes& pieces, Scalar scalar);

}  // namespace papilio::detail
