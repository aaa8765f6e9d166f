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

/// How a sweep sees the array that it loads or stores. Out of bounds, loads give zero and stores
/// are dropped.
struct Port {
  bool complex = true;     ///< The array's elements are.
  std::size_t extent = 1;  ///< The length of the array's axis.
  Sizes digits{};          ///< Weights within the swept piece.
  std::size_t count = 1;   ///< The bound within the swept piece.
  Sizes pieces{};          ///< Weights within the axis.
  std::size_t limit = 0;   ///< The bound within the axis, if it is not zero.
  /// Two elements of a real array make one value: those that the view says, or else neighbours.
  bool paired = false;
  View view{};
  /// Weights within the index that the view and the limit see, if they are not `pieces`. A piece
  /// without one lies evenly.
  Sizes viewed_pieces{};
  std::size_t lead = 0;  ///< The lower bound within the axis.
  std::size_t partner =
      0;                  ///< If a pair are not neighbours, their distance within the swept piece.
  bool overlaps = false;  ///< Its second piece counts blocks, which share elements.

  [[nodiscard]] const Sizes& index_weights() const {
    return viewed_pieces.empty() ? pieces : viewed_pieces;
  }
  [[nodiscard]] bool is_viewed(std::size_t piece) const {
    return view && index_weights()[piece] != 0;
  }

  /// The elements along the swept piece, were the array a local one.
  [[nodiscard]] std::size_t stored() const { return view ? view.extent : count; }
};

struct Action {
  Operation operation;
  Form index{};
};

/// What one butterfly holds.
enum class Hold {
  digit,
  run,   ///< Any neighbours in memory. The sweep has one digit, and treats each value by itself.
  pair,  ///< Elements k and radix - k of the sweep's one digit.
};

/// What happens while some values are in registers.
struct Turn {
  std::size_t digit = 0;
  std::vector<Action> actions{};
  Hold hold = Hold::digit;
  Sizes order{};  ///< Weights of the digits that work-items should follow, if it has a preference.
};

struct Sweep {
  std::size_t axis = 0;
  Sizes pieces{};
  std::size_t piece = 0;
  Sizes radices{};
  Port source{};
  std::vector<Turn> turns{};
  Port target{};
  /// It stores into the local array that it loaded from, whose other elements stay as they are.
  bool returns = false;

  /// Makes `action` the first that it takes, or the last.
  void begin_with(Action action);
  void end_with(Action action);
};

/// The sweeps of one pass. Those along one axis have the same piece.
using Leg = std::vector<Sweep>;

/// A port on all of an array.
Port plain_port(bool complex, const Sizes& pieces, std::size_t piece, Sizes digit_weights,
                Sizes piece_weights);

/// The index along its axis of a value at one of a sweep's ports.
Form position(const Sweep& sweep, const Port& port);

/// The first and the last of a leg's sweeps along an axis; null if it has none.
const Sweep* first_along(const Leg& leg, std::size_t axis);
const Sweep* last_along(const Leg& leg, std::size_t axis);

/// How many elements a tile holds along a swept axis when `sweep`, which is one of `leg`, begins.
std::size_t length_before(const Leg& leg, const Sweep& sweep, std::size_t axis);

/// Whether the elements at a port are the values of the sweep's digits, one for one.
bool is_direct(const Sweep& sweep, const Port& port);

/// Whether a port's view mixes up more of the axis than the swept piece.
bool reaches_beyond_tile(const Sweep& sweep, const Port& port);

/// A sweep that copies the array at one of `sweep`'s ports, as that array is.
Sweep copy_at(const Sweep& sweep, const Port& port);

/// The same network backwards. Every operation is symmetric, so its matrix is the transpose.
Sweep transposed(Sweep sweep);
std::vector<Leg> transposed(std::vector<Leg> legs);

}  // namespace papilio::detail
