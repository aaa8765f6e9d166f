#include "plan/convolution.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "plan/cooley_tukey.hpp"

namespace papilio::detail {
namespace {

/// The lengths from `least` on with factors up to 7, and none above the next power of two
/// that is a multiple.
Sizes smooth_lengths(std::size_t least, std::size_t multiple) {
  const std::size_t most = std::max(std::bit_ceil(least), multiple);
  Sizes lengths;
  for (std::size_t by7 = multiple; by7 <= most; by7 *= 7) {
    for (std::size_t by5 = by7; by5 <= most; by5 *= 5) {
      for (std::size_t by3 = by5; by3 <= most; by3 *= 3) {
        const std::size_t length = by3 * std::bit_ceil(ceil_div(least, by3));
        if (length <= most) lengths.push_back(length);
      }
    }
  }
  return lengths;
}

}  // namespace

std::vector<Sweep> unordered_dft(std::size_t axis, const Sizes& pieces, const Style& style) {
  std::vector<Sweep> sweeps;
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    Sweep& sweep = sweeps.emplace_back(cooley_tukey(axis, pieces, piece, true, style));
    sweep.source.pieces = sweep.target.pieces = falling_weights(pieces);
  }
  return sweeps;
}

std::vector<Leg> there_and_back(std::vector<Leg> there, const std::vector<Action>& middle,
                                std::vector<Leg> back) {
  back = transposed(std::move(back));
  put_twiddles_first(back);
  back.back().back().end_with({Conjugate{}});
  const Sweep& rest = back.front().front();

  Sweep& sweep = there.back().back();
  sweep.turns.back().order = sweep.target.digits;
  for (const Action& action : middle) sweep.end_with(action);
  sweep.end_with({Conjugate{}});
  for (const Action& action : rest.turns.front().actions) sweep.end_with(action);
  sweep.turns.insert(sweep.turns.end(), rest.turns.begin() + 1, rest.turns.end());
  sweep.target = rest.target;

  there.back().insert(there.back().end(), back.front().begin() + 1, back.front().end());
  there.insert(there.end(), back.begin() + 1, back.end());
  return there;
}

std::size_t convolution_length(std::size_t least, const Style& style, std::size_t multiple) {
  const std::size_t fitting = style.capacity_bytes / style.value.bytes() / (style.cpu ? 2 : 1);
  // Across passes the columns should be aligned, and traffic counts for more than arithmetic.
  const bool fits = least <= fitting;
  if (!fits) multiple = least < 4096 ? 4 : 256;
  return std::ranges::min(smooth_lengths(least, multiple), {}, [&](std::size_t candidate) {
    std::size_t work = fits ? 0 : 40;
    for (const std::size_t radix : style.radices(candidate, true))
      work += radix > style.max_radix ? 8 : 6;
    for (const std::size_t prime : prime_factors(candidate)) work += prime == 2 ? 2 : prime + 1;
    return std::tuple(fits && candidate > fitting, work * candidate);
  });
}

std::vector<Sweep> convolution(std::size_t axis, const Sizes& pieces, Spectrum spectrum,
                               const std::optional<Operation>& with_product, const Style& style) {
  std::vector<Leg> legs;
  for (const Sweep& sweep : unordered_dft(axis, pieces, style)) legs.push_back({sweep});
  const Sweep& last = legs.back().back();
  // Bins in their natural order let a CPU's lanes run along the first piece, as for the twiddles.
  const Sizes order = style.cpu ? Sizes{product(pieces)} : pieces;
  const Form bin =
      position(last, {.digits = last.target.digits,
                      .pieces = style.cpu ? rising_weights(pieces) : falling_weights(pieces)});
  const auto bins = [order, in_order = std::move(spectrum)] { return in_order(order); };
  std::vector<Action> middle{{Product{std::make_shared<Product::Recipe>(bins)}, bin}};
  if (with_product) middle.push_back({*with_product, bin});

  std::vector<Sweep> sweeps;
  for (const Leg& leg : there_and_back(legs, middle, legs)) sweeps.push_back(leg.front());
  return sweeps;
}

}  // namespace papilio::detail
