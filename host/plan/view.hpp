#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string_view>

#include "plan/arithmetic.hpp"

namespace papilio::detail {

/// A map from a transform's indices to an array's positions and weights; see kernels/views.cl.
struct View {
  enum Kind {
    identity,
    hermitian,
    halfcomplex,
    even_extension,
    odd_extension,
    evens_then_odds,
    interleaved,
    from_both_ends,
    from_the_middle,
    evens_with_odds,
    periodic,
    listed,
  };

  Kind kind = identity;
  std::size_t length = 0;
  std::size_t extent = 0;
  std::size_t step = 0;
  std::size_t period = 0;
  bool reversed = false;
  bool alternating = false;
  long double edge = 1;
  std::shared_ptr<const Sizes> list{};  ///< The position of each index, for a listed view.
  Sizes digits{};  ///< If any, positions lie in memory with these digits reversed.

  /// Whether the view changes anything.
  explicit operator bool() const { return kind != identity || reversed || alternating; }

  [[nodiscard]] bool has_weights() const {
    return kind == hermitian || kind == odd_extension || kind == from_the_middle || alternating ||
           edge != 1;
  }

  /// Whether neighbouring indices have neighbouring positions, except at one turning point.
  [[nodiscard]] bool folds() const {
    return kind == hermitian || kind == even_extension || kind == odd_extension ||
           kind == from_both_ends || kind == from_the_middle;
  }

  [[nodiscard]] std::string_view name() const {
    constexpr std::array names{"identity",        "hermitian",      "halfcomplex",
                               "even_extension",  "odd_extension",  "evens_then_odds",
                               "interleaved",     "from_both_ends", "from_the_middle",
                               "evens_with_odds", "periodic",       "listed"};
    return names.at(kind);
  }
};

}  // namespace papilio::detail
