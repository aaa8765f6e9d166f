#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include <papilio/data.hpp>
#include <papilio/tuning.hpp>

#include "plan/arithmetic.hpp"
#include "plan/layout.hpp"
#include "plan/operation.hpp"

namespace papilio::detail {

/// The most that one instruction of a GPU loads or stores.
constexpr std::size_t gpu_vector_bytes = 16;

enum class Memory { input, output, scratch, local };

/// An access happens only where `index` is below `limit`.
struct Bound {
  Layout index;
  std::size_t limit = 0;
};

/// Where the imaginary parts are, when an access moves one scalar at a time.
enum class Imaginary { absent, same_array, own_plane };

/// A round's load or store. Offsets count scalars; in local memory, vectors of lanes.
struct Access {
  Memory memory = Memory::local;
  Scalar scalar = Scalar::f32;
  std::size_t parts = 2;      ///< Scalars per element.
  std::size_t alignment = 2;  ///< In scalars, that any element of the array has.
  Imaginary imaginary = Imaginary::absent;
  std::size_t imaginary_shift = 0;  ///< From the real part, in the same array.
  std::size_t start = 0;
  std::size_t array = 0;  ///< Which of the local arrays.
  Layout offset{};
  Layout along{};      ///< An index on an axis that is not laid out evenly...
  View view{};         ///< ...its position...
  Layout positions{};  ///< ...and the offset of that position.
  std::vector<Bound> bounds{};
  /// For partial tiles: each limit numbers a dimension of the grid, and stands for what is filled.
  std::vector<Bound> edges{};
  std::size_t run = 1;       ///< Neighbouring elements that move as one vector.
  std::size_t run_step = 1;  ///< Registers from one of them to the next.

  [[nodiscard]] std::size_t element_bytes() const { return ElementType{scalar}.bytes() * parts; }
  [[nodiscard]] bool is_global() const { return memory != Memory::local; }
};

struct Step {
  Operation operation;
  Layout index{};
  std::optional<Access> aside{};  ///< Local memory that the operation itself uses.
};

struct Round {
  std::size_t radix = 1;
  std::size_t butterflies = 1;        ///< In the tile.
  std::size_t local_butterflies = 1;  ///< Per work-item.
  std::size_t held = 1;               ///< In registers at a time.
  std::size_t joined = 1;             ///< That share vector accesses.
  std::size_t block = 1;              ///< Consecutive ones per work-item.
  Access source;
  std::vector<Step> steps;
  Access target;
  bool overwrites = false;   ///< It stores where other work-items load, so it needs a barrier.
  bool loads_first = false;  ///< The same barrier, to keep all its loads ahead of the arithmetic.
};

/// A dimension along which tiles repeat. All of it reaches the kernel as arguments.
struct GridDimension {
  std::size_t length = 1;
  std::size_t extent = 1;         ///< Of one tile.
  std::size_t source_stride = 0;  ///< From tile to tile, in scalars.
  std::size_t target_stride = 0;

  [[nodiscard]] std::size_t tiles() const { return ceil_div(length, extent); }
};

/// Factors for the real and the imaginary part.
using Scales = std::array<long double, 2>;

/// One kernel launch.
struct Pass {
  Scalar scalar = Scalar::f32;
  bool cpu = false;
  std::size_t lanes = 1;
  std::size_t group_size = 1;
  std::size_t local_bytes = 0;
  bool two_places = false;         ///< Two local arrays are alive at once.
  std::size_t register_limit = 0;  ///< Per work-item. Zero leaves it to the compiler.
  WriteBack write_back = WriteBack::striped;
  std::vector<GridDimension> grid;  ///< At least one; neighbouring groups differ in the first.
  std::vector<Round> rounds;
  Scales load_scales{1, 1};
  Scales store_scales{1, 1};

  [[nodiscard]] const Access& source() const { return rounds.front().source; }
  [[nodiscard]] const Access& target() const { return rounds.back().target; }
  /// Into how many parts kernels/local.cl cuts a value.
  [[nodiscard]] std::size_t planes(const Access& access) const {
    return cpu || two_places ? 1 : ceil_div(access.element_bytes() * lanes, gpu_vector_bytes);
  }
  [[nodiscard]] std::size_t groups() const {
    std::size_t count = 1;
    for (const GridDimension& dimension : grid) count *= dimension.tiles();
    return count;
  }
};

}  // namespace papilio::detail
