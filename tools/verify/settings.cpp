#include "verify/settings.hpp"

#include <algorithm>
#include <charconv>
#include <concepts>
#include <optional>

#include <fmt/ranges.h>

#include "bench/case.hpp"
#include "checks/outer_matrices.hpp"

#include "plan/check_range.hpp"

namespace papilio::verify {
namespace {

using Settings = std::vector<Setting>;
using Words = std::vector<std::string_view>;

// In the order of their values.
Words words_for(bool) { return {"no", "yes"}; }
Words words_for(Norm) { return {"backward", "ortho", "forward"}; }
Words words_for(Mode) { return {"full", "same", "valid", "causal", "circular"}; }
Words words_for(Stride) { return {"increasing", "decreasing"}; }
Words words_for(WriteBack) { return {"direct", "striped", "vectorised", "transposed"}; }

template <typename T>
concept Choice = std::is_enum_v<T> || std::same_as<T, bool>;

template <typename T>
std::string to_text(const T& value) {
  if constexpr (Choice<T>) {
    return std::string(words_for(value).at(static_cast<std::size_t>(value)));
  } else {
    return fmt::to_string(value);
  }
}

template <typename T>
std::string to_text(const std::optional<T>& value) {
  return value ? to_text(*value) : "";
}

template <typename T>
std::string to_text(const std::vector<T>& values) {
  return fmt::to_string(fmt::join(values, ","));
}

template <Choice T>
void read(std::string_view text, T& value) {
  const Words words = words_for(value);
  const auto found = std::ranges::find(words, text);
  if (found == words.end()) {
    throw InvalidArgument(fmt::format("'{}' is not one of {}", text, fmt::join(words, ", ")));
  }
  value = static_cast<T>(found - words.begin());
}

template <typename T>
void read(std::string_view text, T& value) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end()) {
    throw InvalidArgument(fmt::format("'{}' is not a number that fits here", text));
  }
  if constexpr (std::unsigned_integral<T>) {
    if (value > 1U << 26U) throw InvalidArgument(fmt::format("{} is above 2^26", value));
  }
}

template <typename T>
void read(std::string_view text, std::optional<T>& value) {
  read(text, value.emplace());
}

template <typename T>
void read(std::string_view text, std::vector<T>& values) {
  values.clear();
  for (const std::string_view part : tools::split(text, ',')) read(part, values.emplace_back());
}

template <typename T>
Setting field(std::string_view key, T& value) {
  return {key, [&value] { return to_text(value); },
          [&value](std::string_view text) { read(text, value); }};
}

/// An array that is named by a size. draw(dice, size) makes the same one each time.
template <typename T, typename Draw>
Setting drawn(std::string_view key, std::vector<T>& values, std::size_t size, Draw draw) {
  return {key, [size] { return to_text(size); },
          [&values, draw](std::string_view text) {
            std::size_t given = 0;
            read(text, given);
            // It is drawn before the problem that would refuse it is known.
            detail::check_range("its size", given, 0, std::size_t{1} << 20);
            checks::Dice dice(1);
            values = given == 0 ? std::vector<T>() : std::invoke(draw, dice, given);
          }};
}

template <typename Problem>
Settings settings_of(Problem& problem, Direction& direction) {
  Settings settings{
      field("norm", problem.norm),
      field("scale", problem.scale),
  };
  if constexpr (!std::same_as<Problem, Fft> && !std::same_as<Problem, Rfft>) {
    settings.push_back({"inverse", [&] { return to_text(direction == Direction::inverse); },
                        [&](std::string_view text) {
                          bool inverse = false;
                          read(text, inverse);
                          direction = inverse ? Direction::inverse : Direction::forward;
                        }});
  }
  if constexpr (std::same_as<Problem, Hadamard>) {
    const std::size_t order = problem.outer.empty() ? 0 : reference::outer_order(problem);
    settings.insert(settings.end(),
                    {field("group", problem.group),
                     drawn("signs", problem.signs, problem.signs.size(), &checks::Dice::signs),
                     drawn("outer", problem.outer, order, checks::random_outer)});
  } else {
    settings.insert(
        settings.end(),
        {field("in-strides", problem.input.strides), field("out-strides", problem.output.strides),
         field("in-planar", problem.input.planar), field("out-planar", problem.output.planar)});
  }
  if constexpr (std::same_as<Problem, Fft>)
    settings.push_back(field("real-input", problem.real_input));
  return settings;
}

Settings settings_of(Convolution& problem, Direction&) {
  return {field("filter", problem.filter_shape), field("mode", problem.mode),
          field("correlate", problem.correlate)};
}

Settings settings_of(Butterfly& problem, Direction&) {
  const auto permutation = [](std::string_view key, std::vector<std::size_t>& order) {
    return drawn(key, order, order.size(), &checks::Dice::permutation);
  };
  return {field("out-size", problem.out_size),
          field("blocks", problem.blocks),
          field("stride", problem.stride),
          field("bias", problem.bias),
          field("groups", problem.groups),
          field("columns", problem.columns),
          field("width", problem.width),
          field("transpose", problem.transpose),
          field("conjugate", problem.conjugate),
          field("real-input", problem.real_input),
          field("real-output", problem.real_output),
          permutation("in-permutation", problem.input_permutation),
          permutation("out-permutation", problem.output_permutation)};
}

Settings settings_of(Monarch& problem, Direction&) {
  return {field("out-size", problem.out_size), field("blocks", problem.blocks),
          field("complex", problem.complex), field("bias", problem.bias)};
}

}  // namespace

std::vector<Setting> settings_of(Case& work) {
  Settings settings =
      std::visit([&](auto& problem) { return settings_of(problem, work.direction); }, work.problem);
  if (std::holds_alternative<Monarch>(work.problem)) return settings;

  checks::Trial& trial = work.trial;
  settings.insert(settings.end(),
                  {field("in-place", trial.in_place), field("in-offset", trial.in_offset),
                   field("out-offset", trial.out_offset), field("own-scratch", trial.own_scratch),
                   field("hooks", work.hooks), field("write-back", trial.tuning.write_back),
                   field("max-tile-bytes", trial.tuning.max_tile_bytes),
                   field("lag-bytes", trial.tuning.lag_bytes)});
  return settings;
}

checks::Axes parse_axes(std::string_view text) {
  checks::Axes axes;
  read(text, axes);
  return axes;
}

}  // namespace papilio::verify
