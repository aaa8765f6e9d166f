#include "factors/record.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <papilio/error.hpp>

#include "factors/geometry.hpp"

namespace papilio::detail {
namespace {

constexpr const char* version_key = "papilio_format";
constexpr std::size_t version = 1;

// In the order of the values that they stand for.
constexpr std::array truths{"false", "true"};
constexpr std::array strides{"increasing", "decreasing"};
constexpr std::array scalars{"f16", "bf16", "f32", "f64"};

class Record {
 public:
  explicit Record(const io::Metadata& metadata) : metadata_(metadata) {}

  [[nodiscard]] const std::string& text(const std::string& key) const {
    if (!metadata_.contains(key)) throw InvalidArgument(fmt::format("its settings lack {}", key));
    return metadata_.at(key);
  }

  [[nodiscard]] std::size_t count(const std::string& key) const {
    const std::string_view digits = text(key);
    std::size_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error != std::errc{} || end != digits.end()) refuse(key, "a count");
    return value;
  }

  template <typename Value>
  [[nodiscard]] Value choice(const std::string& key, std::span<const char* const> words) const {
    const auto word = std::find(words.begin(), words.end(), text(key));
    if (word == words.end()) refuse(key, fmt::format("{}", fmt::join(words, " or ")));
    return static_cast<Value>(word - words.begin());
  }

  [[noreturn]] void refuse(const std::string& key, std::string_view wanted) const {
    throw InvalidArgument(
        fmt::format("it records {} as {:?}, but needs {}", key, text(key), wanted));
  }

 private:
  const io::Metadata& metadata_;
};

}  // namespace

std::string_view word_for(Stride stride) { return strides.at(static_cast<std::size_t>(stride)); }

io::Metadata record_settings(const Butterfly& layer) {
  const Geometry geometry(layer);
  return {{version_key, fmt::to_string(version)},
          {"in_size", fmt::to_string(layer.in_size)},
          {"out_size", fmt::to_string(geometry.out_size)},
          {"blocks", fmt::to_string(layer.blocks)},
          {"stride", std::string(word_for(layer.stride))},
          {"scalar", scalars.at(static_cast<std::size_t>(layer.scalar))},
          {"complex", fmt::to_string(layer.complex)},
          {"bias", fmt::to_string(layer.bias)},
          {"groups", fmt::to_string(layer.groups)},
          {"width", fmt::to_string(geometry.width)},
          {"transpose", fmt::to_string(layer.transpose)},
          {"conjugate", fmt::to_string(layer.conjugate)},
          {"real_input", fmt::to_string(layer.real_input)},
          {"real_output", fmt::to_string(layer.real_output)},
          {"input_permutation", fmt::to_string(!layer.input_permutation.empty())},
          {"output_permutation", fmt::to_string(!layer.output_permutation.empty())}};
}

std::optional<Butterfly> recorded_settings(const io::Metadata& metadata) {
  if (!metadata.contains(version_key)) return std::nullopt;
  const Record record(metadata);
  if (record.count(version_key) > version) {
    throw InvalidArgument(
        fmt::format("it has version {} of papilio's format, but this papilio reads only up to "
                    "version {}; use a newer one",
                    record.count(version_key), version));
  }
  return Butterfly{.in_size = record.count("in_size"),
                   .out_size = record.count("out_size"),
                   .stride = record.choice<Stride>("stride", strides),
                   .scalar = record.choice<Scalar>("scalar", scalars),
                   .groups = record.count("groups"),
                   .width = record.count("width"),
                   .transpose = record.choice<bool>("transpose", truths),
                   .conjugate = record.choice<bool>("conjugate", truths),
                   .real_input = record.choice<bool>("real_input", truths),
                   .real_output = record.choice<bool>("real_output", truths)};
}

void check_record(const io::Metadata& metadata, const Butterfly& layer) {
  const Record record(metadata);
  for (const auto& [key, actual] : record_settings(layer)) {
    if (record.text(key) != actual)
      record.refuse(key, fmt::format("{} to match its tensors", actual));
  }
}

}  // namespace papilio::detail
