#pragma once

#include "checks/dice.hpp"

namespace papilio::checks {

/// A Hadamard matrix as a caller might bring one: its rows shuffled, and some columns negated. The
/// order is 172, or one that hadamard_matrix() has.
std::vector<std::int8_t> random_outer(Dice& dice, std::size_t order);

}  // namespace papilio::checks
