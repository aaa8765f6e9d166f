#pragma once

#include <cstddef>
#include <optional>

#include <papilio/data.hpp>
#include <papilio/tuning.hpp>

#include "plan/arithmetic.hpp"
#include "plan/planner.hpp"

namespace papilio::detail {

/// The largest prime that a work-item transforms in its registers.
constexpr std::size_t largest_direct_prime = 31;

/// The shape of kernel that suits a device and a kind of data: its limits, and the planner's
/// preferences or the caller's tuning.
struct Style {
  DeviceLimits limits;
  ElementType value;  ///< What the rounds compute on: never 16 bits.
  bool cpu = false;
  std::size_t lanes = 1;
  std::size_t max_radix = 16;
  std::size_t wide_radix = 0;  ///< Allowed where a round is dearer than registers.
  std::size_t values_per_item = 16;
  std::size_t tile_bytes = 0;      ///< Rows are added to a tile up to this size.
  std::size_t capacity_bytes = 0;  ///< The largest tile, with room left for padding.
  std::size_t register_bytes = 0;  ///< The largest that a group can hold in its registers.
  std::size_t relay_bytes = 0;  ///< The local memory of the relay that the pass is part of, if any.
  std::size_t lag_bytes = 0;    ///< Between the passes of a relay. Zero allows none.
  std::optional<std::size_t> first_pass{};  ///< This and the next three are as in Tuning.
  std::optional<std::size_t> group_size{};
  std::optional<std::size_t> register_limit{};
  std::optional<WriteBack> write_back;
  std::shared_ptr<const Hooks> hooks{};  ///< The caller's, for this direction.
  bool walks = false;                    ///< As in a Tour. `register_bytes` is then for each lane.
  std::size_t max_stages = 40;           ///< Of pairs, in one pass. More would be slow to compile.

  /// The rounds of an FFT of `length` points, `dear` if its points lie far apart or
  /// it runs twice in a pass.
  [[nodiscard]] Sizes radices(std::size_t length, bool dear) const;
};

/// Throws if the device lacks it.
void check_precision(Scalar scalar, const DeviceLimits& limits);

/// On a GPU, `sharing_bytes` of values share each load of a learned matrix; zero if there are none.
/// Throws if the device lacks the precision, or the tuning makes no sense.
Style choose_style(const Request& request, ElementType data, std::size_t sharing_bytes = 0);

/// The same for the backward passes of a layer, whose work-items hold `radix` values on a GPU.
Style choose_gradient_style(const Request& request, ElementType data, std::size_t radix);

/// The time of a pass, in copies of its data.
///
/// `run_bytes` is how much of the tile is contiguous in global memory, and `length` how many points
/// its transforms have together.
double pass_cost(const Style& style, std::size_t tile_bytes, std::size_t run_bytes,
                 std::size_t lanes, std::size_t length);

/// What a launch adds to that, for an array of `elements` elements.
double launch_cost(const Style& style, std::size_t elements);

}  // namespace papilio::detail
