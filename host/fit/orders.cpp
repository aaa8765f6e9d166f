#include "fit/orders.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "factors/fourier.hpp"

namespace papilio::detail::fitting {
namespace {

/// Gives the index for a position, in a run whose length is a power of two.
using Rule = std::size_t (*)(std::size_t position, std::size_t length);

/// The even indices up and the odd ones down, which turns cosines and sines into an FFT.
std::size_t makhoul(std::size_t position, std::size_t length) {
  const std::size_t index = 2 * bit_reversed(position, length);
  return index < length ? index : 2 * length - 1 - index;
}

/// Walsh functions by their number of sign changes, which undoes a Gray code.
std::size_t sequency(std::size_t position, std::size_t length) {
  std::size_t index = 0;
  for (std::size_t code = bit_reversed(position, length); code != 0; code /= 2) index ^= code;
  return index;
}

/// A wavelet's levels, from coarse to fine.
std::size_t by_level(std::size_t position, std::size_t length) {
  return position == 0 ? 0 : (length + position) >> (std::countr_zero(position) + 1);
}

/// The rule within each stack. Empty where padding would have to move, which a layer cannot do.
Order order_by(Rule rule, std::size_t size, std::size_t width) {
  const std::size_t length = std::min(size, width);
  if (!std::has_single_bit(length) || size % length != 0) return {};
  Order order(size);
  for (std::size_t i = 0; i < size; ++i) order[i] = i - i % length + rule(i % length, length);
  return order;
}

/// The columns that bring each row's largest entry onto the diagonal, if no two rows share one.
Order largest_on_diagonal(const Target& target) {
  if (target.rows != target.columns) return {};
  Order order;
  std::vector<bool> taken(target.columns);
  for (std::size_t row = 0; row < target.rows; ++row) {
    const auto values = std::span(target.values).subspan(row * target.columns, target.columns);
    const auto largest =
        std::ranges::max_element(values, {}, [](Complex z) { return std::norm(z); });
    order.push_back(largest - values.begin());
    if (taken[order.back()]) return {};
    taken[order.back()] = true;
  }
  return order;
}

}  // namespace

std::vector<Arrangement> arrangements(const Target& target, std::size_t width) {
  std::vector<Arrangement> list(1);
  const auto add = [&](Arrangement arrangement) {
    if (std::ranges::is_sorted(arrangement.rows) && std::ranges::is_sorted(arrangement.columns)) {
      return;
    }
    list.push_back(std::move(arrangement));
  };
  for (const Rule rule : {bit_reversed, makhoul, sequency, by_level}) {
    add({.columns = order_by(rule, target.columns, width)});
    add({.rows = order_by(rule, target.rows, width)});
  }
  add({.columns = largest_on_diagonal(target)});
  return list;
}

Order inverse(const Order& order) {
  Order result(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) result[order[i]] = i;
  return result;
}

}  // namespace papilio::detail::fitting
