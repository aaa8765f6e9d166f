#include "factors/state_keys.hpp"

#include <algorithm>
#include <charconv>
#include <functional>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <papilio/error.hpp>

namespace papilio::detail {
namespace {

using Keys = std::vector<std::string>;

constexpr std::string_view how_to_choose =
    "set LoadOptions::name (--name) to a butterfly, or to the nn.Sequential that holds it and its "
    "permutations";

/// What follows the last dot, and what precedes it.
std::string_view leaf(std::string_view key) { return key.substr(key.rfind('.') + 1); }
std::string_view parent(std::string_view key) {
  return key.substr(0, key.find('.') == std::string_view::npos ? 0 : key.rfind('.'));
}

template <typename Predicate>
Keys keys_where(Keys keys, const Predicate& wanted) {
  std::erase_if(keys, std::not_fn(wanted));
  return keys;
}

Keys keys_of(std::string_view tensor, const Keys& keys) {
  return keys_where(keys, [&](const std::string& key) { return leaf(key) == tensor; });
}

std::string listed(const Keys& keys) {
  constexpr std::ptrdiff_t most = 8;
  const auto end = keys.begin() + std::min(std::ssize(keys), most);
  return fmt::format("{:?}{}", fmt::join(keys.begin(), end, ", "),
                     end == keys.end() ? "" : fmt::format(" and {} more", keys.end() - end));
}

/// The place of a tensor's module in an nn.Sequential, if it is in one.
std::optional<std::size_t> place(std::string_view key) {
  const std::string_view module = leaf(parent(key));
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(module.begin(), module.end(), number);
  if (error != std::errc{} || end != module.end()) return std::nullopt;
  return number;
}

std::string only_twiddle(const Keys& keys, const Keys& named, const std::string& name) {
  const Keys twiddles = keys_of("twiddle", named);
  if (twiddles.size() == 1) return twiddles.front();
  if (!twiddles.empty()) {
    throw InvalidArgument(
        fmt::format("there are several butterflies, {}; {}", listed(twiddles), how_to_choose));
  }
  if (!keys_of("twiddle4", named).empty()) {
    throw InvalidArgument(
        "this is a ButterflyBase4, which papilio does not run: its 4 x 4 matrices do not split "
        "into 2 x 2 stages");
  }
  if (const Keys others = keys_of("twiddle", keys); !others.empty()) {
    throw InvalidArgument(
        fmt::format("no butterfly is named {:?}; the file has {}", name, listed(others)));
  }
  throw InvalidArgument(
      fmt::format("there is no \"twiddle\" among its tensors: [{}]", listed(keys)));
}

}  // namespace

StateKeys keys_for(const Butterfly& layer) {
  const bool before = !layer.input_permutation.empty();
  const bool after = !layer.output_permutation.empty();
  const std::string module = before || after ? fmt::format("{:d}.", before) : "";
  return {module + "twiddle", layer.bias ? module + "bias" : "", before ? "0.permutation" : "",
          after ? fmt::format("{}.permutation", before + 1) : ""};
}

StateKeys find_keys(const Keys& keys, const std::string& name) {
  const std::string prefix = name.empty() || name.ends_with('.') ? name : name + '.';
  const Keys named = keys_where(
      keys, [&](const std::string& key) { return key == name || key.starts_with(prefix); });
  StateKeys found;
  found.twiddle = only_twiddle(keys, named, name);
  for (const std::string& key : keys_of("bias", keys)) {
    if (parent(key) == parent(found.twiddle)) found.bias = key;
  }
  const auto own_place = place(found.twiddle);
  for (const std::string& key : keys_of("permutation", named)) {
    const bool sibling =
        own_place && place(key) && parent(parent(key)) == parent(parent(found.twiddle));
    if (!sibling) continue;
    (place(key) < own_place ? found.input_permutation : found.output_permutation) = key;
  }

  const Keys unused = keys_where(named, [&](const std::string& key) {
    return key != found.twiddle && key != found.bias && key != found.input_permutation &&
           key != found.output_permutation;
  });
  if (!unused.empty()) {
    throw InvalidArgument(
        fmt::format("besides the butterfly {:?} there are other layers' tensors, {}; {}",
                    found.twiddle, listed(unused), how_to_choose));
  }
  return found;
}

}  // namespace papilio::detail
