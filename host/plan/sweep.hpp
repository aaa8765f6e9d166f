#pragma once

#include <cstddef>
#include <vector>

#include "plan/arithmetic.hpp"
#include "plan/operation.hpp"

namespace papilio::detail {

// An axis that is too long for one tile is cut into pieces, and a piece into digits, one per round:
// an axis of 2^20 may be pieces of 1024 x 1024, each with digits of 32 x 32. A sweep takes one
// piece through its rounds. No element moves meanwhile: each digit just changes its meaning, and
// the weights at the two ports put that right.

/// An index, as a weighted sum of a sweep's digits and its axis's other pieces.
struct Form {
  Sizes digits{};  ///< Missing weights are zero.
  Sizes pieces{};
};

/// How a sweep sees the array that it loads or stores.
struct Port {
  bool complex = true;
  std::size_t extent = 1;  ///< Of the axis. Beyond it loads give zero and stores are dropped.
  Sizes digits{};          ///< Weights within the swept piece.
  Sizes pieces{};          ///< Weights within the axis.
};

struct Action {
  Operation operation;
  Form index{};
};

/// What happens while one digit is in registers.
struct Turn {
  std::size_t digit = 0;
  std::vector<Action> actions{};
};

struct Sweep {
  std::size_t axis = 0;
  Sizes pieces{};
  std::size_t piece = 0;
  Sizes radices{};
  Port source{};
  std::vector<Turn> turns{};
  Port target{};
};

/// The position along its axis at which a sweep stores a value.
inline Form position(const Sweep& sweep) {
  Form form{sweep.target.digits, sweep.target.pieces};
  for (std::size_t& weight : form.digits) weight *= form.pieces[sweep.piece];
  return form;
}

/// The sweeps of one pass, each along another axis.
using Leg = std::vector<Sweep>;

}  // namespace papilio::detail
