#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>

#include <papilio/papilio.hpp>

#include "checks/checks.hpp"

namespace papilio::verify {

using Problem = std::variant<Fft, Rfft, Dct, Dst, Hadamard, Convolution, Butterfly, Monarch>;

template <typename Kind>
concept HasAxes = requires(Kind problem) {
  problem.axes;
};

/// What OP:TYPE:SHAPE[:BATCH][:SETTING]... asks for.
struct Case {
  Problem problem;
  Direction direction = Direction::forward;  ///< A layer's backward check includes the forward one.
  checks::Trial trial = checks::out_of_place;
  bool hooks = false;

  [[nodiscard]] Scalar scalar() const;
  /// The product of the transformed lengths, or a layer's input size.
  [[nodiscard]] std::size_t length() const;
  /// Whether it is too large to compare with the host reference, and need not be.
  [[nodiscard]] bool is_judged_by_properties() const;
};

/// Throws InvalidArgument for bad text, a bad problem, or more values than the host should hold.
[[nodiscard]] Case parse_case(std::string_view text);

/// The same, with no check of the problem or its size.
[[nodiscard]] Case read_case(std::string_view text);

/// The text that parse_case() takes to this case. Signs, permutations and outer matrices go by
/// their sizes, and come back as the ones that parse_case() always draws.
[[nodiscard]] std::string text_of(Case work);

/// The rows that make several tiles and a partial one, and leave the host reference quick.
[[nodiscard]] inline std::size_t modest_batch(std::size_t length) { return 4096 / length | 1; }

}  // namespace papilio::verify
