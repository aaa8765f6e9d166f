#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <papilio/data.hpp>
#include <papilio/hooks.hpp>
#include <papilio/tuning.hpp>

#include "plan/arithmetic.hpp"
#include "plan/layout.hpp"
#include "plan/operation.hpp"

namespace papilio::detail {

/// The most that one instruction of a GPU loads or stores.
constexpr std::size_t gpu_vector_bytes = 16;
constexpr std::size_t cache_line_bytes = 64;  ///< Of a CPU.

/// A backward call's input and output are gradients, and it reads the layer's input as activations.
enum class Memory {
  input,
  output,
  scratch,
  activations,
  input_imaginary,
  output_imaginary,
  twiddle,
  bias,
  twiddle_gradient,
  bias_gradient,
  spectrum,
  local,
  registers,  ///< From one round to a later one with the same butterflies.
};

/// Which of a pass's arrays. A backward pass reads its source's activations and their successors'
/// gradient, and stores their own gradient in its target.
/// The last two are no arrays: they number the elements of the first two for hooks.
enum class Side { source, target, gradient, load_index, store_index };
inline constexpr std::array sides{Side::source, Side::target, Side::gradient};

inline std::string_view name_of(Side side) {
  return side == Side::source ? "source" : side == Side::target ? "target" : "gradient";
}

/// In scalars.
struct Strides {
  std::array<std::size_t, static_cast<std::size_t>(Side::store_index) + 1> each{};

  std::size_t& operator[](Side side) { return each.at(static_cast<std::size_t>(side)); }
  std::size_t operator[](Side side) const { return each.at(static_cast<std::size_t>(side)); }
};

/// An access happens only where `index` is from `floor` to below `limit`.
struct Bound {
  Layout index;
  std::size_t limit = 0;
  std::size_t floor = 0;
  std::size_t imaginary_step = 0;  ///< What the index is greater for that part.
};

/// Where the imaginary parts are, when an access moves one scalar at a time.
enum class Imaginary { absent, same_array, own_plane };

/// A round's load or store. Offsets count scalars; in local memory, vectors of lanes.
struct Access {
  Memory memory = Memory::local;
  Side side = Side::source;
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
  bool streams = false;      ///< A CPU stores whole lines past its caches, where they are aligned.
  /// With a hook: the same access to an array of the elements' numbers.
  std::shared_ptr<const Access> numbers{};
  bool hook_takes_complex = false;
  std::size_t hook_period = 0;  ///< Zero if the numbers need no remainder.

  [[nodiscard]] std::size_t element_bytes() const { return ElementType{scalar}.bytes() * parts; }
  [[nodiscard]] bool is_global() const { return memory < Memory::local; }
  [[nodiscard]] bool is_local() const { return memory == Memory::local; }
};

struct Step {
  Operation operation;
  Layout index{};
  Layout sums{};                  ///< Where a gradient's sum is, in scalars.
  std::optional<Access> aside{};  ///< Memory that the operation itself uses.
};

struct Round {
  std::size_t radix = 1;
  std::size_t butterflies = 1;        ///< In the tile.
  std::size_t local_butterflies = 1;  ///< Per work-item.
  std::size_t held = 1;               ///< In registers at a time.
  std::size_t joined = 1;             ///< That share vector accesses.
  std::size_t block = 1;              ///< Consecutive ones per work-item.
  Access source;
  std::optional<Access> activations{};  ///< What a backward round loads as well.
  std::vector<Step> steps;
  Access target;
  bool overwrites = false;   ///< It stores where other work-items load, so it needs a barrier.
  bool loads_first = false;  ///< The same barrier, to keep all its loads ahead of the arithmetic.

  [[nodiscard]] std::vector<const Access*> accesses() const {
    std::vector<const Access*> all{&source, &target};
    if (activations) all.push_back(&*activations);
    for (const Step& step : steps) {
      if (step.aside && step.aside->is_global()) all.push_back(&*step.aside);
    }
    return all;
  }
};

/// A dimension along which tiles repeat. All of it reaches the kernel as arguments.
struct GridDimension {
  std::size_t length = 1;
  std::size_t extent = 1;  ///< Of one tile.
  Strides strides{};       ///< From tile to tile.

  [[nodiscard]] std::size_t tiles() const { return ceil_div(length, extent); }
};

/// Factors for the real and the imaginary part.
using Scales = std::array<long double, 2>;

/// A launch that adds up `terms` arrays of `rows` rows in the scratch. Distances count scalars.
struct Sum {
  std::size_t terms = 1;
  std::size_t term_stride = 0;
  std::size_t rows = 1;
  std::size_t row_length = 1;
  struct End {
    Memory memory = Memory::scratch;
    Scalar scalar = Scalar::f32;
    std::size_t start = 0;
    std::size_t pitch = 0;
  } source, target;
};

/// How the groups of a backward pass share its tiles; see kernels/pass.cl.
struct Tour {
  std::size_t partners = 1;
  std::size_t teams = 1;           ///< Of that many groups.
  std::size_t terms_per_team = 1;  ///< Sums of each gradient: one per row of a tile, lanes apart.
  std::size_t term_scalars = 0;
  std::size_t sums_start = 0;  ///< In scalars of the scratch.
  std::size_t kept_matrices = 0;
  std::size_t kept_bias = 0;
  std::size_t kept_values = 0;

  [[nodiscard]] std::size_t terms() const { return teams * terms_per_team; }
};

/// One kernel launch, and any sums that it leaves to do.
struct Pass {
  Scalar scalar = Scalar::f32;
  bool cpu = false;
  std::size_t ptx = 0;
  std::size_t lanes = 1;
  std::size_t group_size = 1;
  std::size_t local_bytes = 0;
  bool two_places = false;  ///< Two or more local arrays are alive at once.
  std::size_t registers_needed = 0;
  std::size_t register_limit = 0;  ///< Per work-item. Zero leaves it to the compiler.
  std::size_t ahead = 0;  ///< On a GPU, it prefetches the tile that is this many later, if any.
  WriteBack write_back = WriteBack::striped;
  std::vector<GridDimension> grid;  ///< At least one; neighbouring groups differ in the first.
  bool in_slabs =
      false;  ///< The last one cuts the source and the target into consecutive stretches.
  std::vector<Round> rounds;
  Scales load_scales{1, 1};
  Scales store_scales{1, 1};
  std::size_t weights_start = 0;  ///< In scalars.
  std::optional<Tour> tour{};
  std::vector<Sum> sums{};
  std::shared_ptr<const Hooks> hooks{};  ///< If it runs any of them.

  /// How it reaches a global array; null if it has none on that side.
  [[nodiscard]] const Access* find(Side side) const {
    for (const Round& round : rounds) {
      for (const Access* access : round.accesses()) {
        if (access->is_global() && access->side == side) return access;
      }
    }
    return nullptr;
  }
  [[nodiscard]] const Access& source() const { return *find(Side::source); }
  [[nodiscard]] const Access& target() const { return rounds.back().target; }
  template <typename Kind>
  [[nodiscard]] bool takes() const {
    const auto is_one = [](const Step& step) {
      return std::holds_alternative<Kind>(step.operation);
    };
    return std::ranges::any_of(
        rounds, [&](const Round& round) { return std::ranges::any_of(round.steps, is_one); });
  }
  /// Whether some round holds the whole tile in registers.
  [[nodiscard]] bool reshapes() const { return std::ranges::any_of(rounds, &Round::overwrites); }
  /// Into how many parts kernels/local.cl cuts a value.
  [[nodiscard]] std::size_t planes(const Access& access) const {
    return cpu || two_places ? 1 : ceil_div(access.element_bytes() * lanes, gpu_vector_bytes);
  }
  [[nodiscard]] std::size_t tiles() const {
    std::size_t count = 1;
    for (const GridDimension& dimension : grid) count *= dimension.tiles();
    return count;
  }
  [[nodiscard]] std::size_t groups() const { return tour ? tour->teams * tour->partners : tiles(); }
};

/// The caller's code that some of `passes` run, which only the first and the last can; or null.
inline const Hooks* hooks_of(std::span<const Pass> passes) {
  return (passes.front().hooks ? passes.front() : passes.back()).hooks.get();
}

}  // namespace papilio::detail
