#include "io/safetensors.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <tuple>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "io/input_file.hpp"

namespace papilio::io {
namespace {

using nlohmann::json;

static_assert(std::endian::native == std::endian::little, "as is all data in safetensors");

constexpr std::size_t length_bytes = sizeof(std::uint64_t);
constexpr std::size_t longest_header = std::size_t{8} << 20;  // Some 50,000 tensors.
// Each costs the parser some 100 bytes. A header of tensors never has so many.
constexpr std::ptrdiff_t most_brackets = 1 << 19;
constexpr const char* metadata_key = "__metadata__";

struct Dtype {
  std::string_view name;
  Kind kind;
  std::size_t bytes;
};

constexpr std::array<Dtype, 13> dtypes{{
    {"F16", Kind::floating, 2},
    {"BF16", Kind::brain_floating, 2},
    {"F32", Kind::floating, 4},
    {"F64", Kind::floating, 8},
    {"C64", Kind::complex, 8},
    {"I8", Kind::signed_integer, 1},
    {"I16", Kind::signed_integer, 2},
    {"I32", Kind::signed_integer, 4},
    {"I64", Kind::signed_integer, 8},
    {"U8", Kind::unsigned_integer, 1},
    {"U16", Kind::unsigned_integer, 2},
    {"U32", Kind::unsigned_integer, 4},
    {"U64", Kind::unsigned_integer, 8},
}};

/// The JSON library would turn a negative or fractional number into a count without a word.
Shape counts(const json& entry, const char* key) {
  const json& list = entry.at(key);
  if (!list.is_array() || !std::ranges::all_of(list, &json::is_number_unsigned)) {
    throw InvalidArgument(fmt::format("its {} must be a list of counts", key));
  }
  return list;
}

TensorEntry parse_entry(const json& entry) {
  const Shape offsets = counts(entry, "data_offsets");
  if (offsets.size() != 2 || offsets[0] > offsets[1]) {
    throw InvalidArgument("its data_offsets must be a start and an end");
  }
  return {entry.at("dtype"), counts(entry, "shape"), offsets[0], offsets[1]};
}

SafetensorsHeader parse_header(const std::string& text) try {
  if (std::ranges::count(text, '[') + std::ranges::count(text, '{') > most_brackets) {
    throw InvalidArgument(fmt::format("the header opens more than {} brackets", most_brackets));
  }
  SafetensorsHeader header;
  const json entries = json::parse(text);
  for (const auto& item : entries.get_ref<const json::object_t&>()) {
    if (item.first != metadata_key) {
      header.tensors[item.first] =
          about(fmt::format("{:?}", item.first), [&] { return parse_entry(item.second); });
    } else if (!item.second.is_null()) {
      item.second.get_to(header.metadata);
    }
  }
  return header;
} catch (const json::exception& error) {
  throw InvalidArgument(fmt::format("the header is malformed: {:.200}", error.what()));
}

void check_offsets(const SafetensorsHeader& header, std::size_t present) {
  std::vector<std::tuple<std::size_t, std::size_t, std::string_view>> extents;
  extents.reserve(header.tensors.size());
  for (const auto& [name, entry] : header.tensors)
    extents.emplace_back(entry.begin, entry.end, name);
  std::ranges::sort(extents);
  std::size_t filled = 0;
  for (const auto& [begin, end, name] : extents) {
    if (end > present) {
      throw InvalidArgument(
          fmt::format("the file is truncated: {:?} ends at byte {} of the data, which has {}", name,
                      end, present));
    }
    if (begin != filled) {
      throw InvalidArgument(
          fmt::format("{:?} starts at byte {} of the data instead of {}, and so {}", name, begin,
                      filled, begin < filled ? "overlaps another" : "leaves a gap"));
    }
    filled = end;
  }
  if (filled != present) {
    throw InvalidArgument(fmt::format("{} bytes follow the last tensor", present - filled));
  }
}

json format_entry(StoredArray stored, std::size_t begin) {
  if (stored.is_complex() && stored.scalar_bytes() == sizeof(double)) {
    stored = {Kind::floating, sizeof(double), stored.shape};
    stored.shape.push_back(2);
  }
  const Dtype& dtype = *std::ranges::find_if(dtypes, [&](const Dtype& candidate) {
    return candidate.kind == stored.kind && candidate.bytes == stored.element_bytes;
  });
  return {{"dtype", dtype.name},
          {"shape", stored.shape},
          {"data_offsets", {begin, begin + stored.data_bytes()}}};
}

}  // namespace

StoredArray TensorEntry::stored() const {
  const auto known = std::ranges::find(dtypes, dtype, &Dtype::name);
  if (known == dtypes.end()) {
    throw InvalidArgument(
        fmt::format("the type {:?} is not supported; use F16, BF16, F32, F64 or C64", dtype));
  }
  check_rank(shape.size());
  StoredArray array{known->kind, known->bytes, shape};
  if (array.data_bytes() != end - begin) {
    throw InvalidArgument(fmt::format("the shape {} in {} needs {} bytes, but its offsets span {}",
                                      to_tuple(shape), dtype, array.data_bytes(), end - begin));
  }
  return array;
}

bool is_safetensors(std::string_view start) {
  return start.size() > length_bytes && start[length_bytes] == '{';
}

SafetensorsHeader read_safetensors_header(std::istream& file, std::size_t file_bytes) {
  const std::size_t length = read_little_endian(file, length_bytes);
  check_header_length(length, longest_header);
  SafetensorsHeader header = parse_header(read_header_text(file, length));
  check_offsets(header, file_bytes - length_bytes - length);
  return header;
}

std::string format_safetensors_header(std::span<const NamedArray> arrays,
                                      const Metadata& metadata) {
  json entries{{metadata_key, metadata}};
  std::size_t filled = 0;
  for (const NamedArray& array : arrays) {
    entries[array.name] = format_entry(array.stored, filled);
    filled += array.stored.data_bytes();
  }
  std::string text = entries.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');  // Readers may map the data, so it is aligned.
  const auto length = std::bit_cast<std::array<char, length_bytes>>(std::uint64_t{text.size()});
  return std::string(length.begin(), length.end()) + text;
}

}  // namespace papilio::io
