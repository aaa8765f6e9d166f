#include "io/stored_array.hpp"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>
#include <papilio/error.hpp>

#include "io/half.hpp"

namespace papilio::io {
namespace {

template <typename Stored>
void convert(const StoredArray& header, Bytes& data, Array& result) {
  if (header.foreign_byte_order) {
    const std::span bytes = data.as();
    for (auto scalar = bytes.begin(); scalar != bytes.end(); scalar += sizeof(Stored)) {
      std::reverse(scalar, scalar + sizeof(Stored));
    }
  }
  with_real_type(result.type.scalar, [&]<typename Real>(Real) {
    const std::span stored = data.as<const Stored>();
    const std::span out = result.bytes.as<Real>();
    const std::size_t step = out.size() / stored.size();  // 2 where real values become complex.
    if (step == 2) std::ranges::fill(out, 0);
    for (std::size_t i = 0; i < stored.size(); ++i) out[i * step] = static_cast<Real>(stored[i]);
  });
}

/// Converts from whichever candidate has the size of the file's scalars.
template <typename... Candidates>
void convert_by_size(const StoredArray& header, Bytes& data, Array& result) {
  ((sizeof(Candidates) == header.scalar_bytes() ? convert<Candidates>(header, data, result)
                                                : void()),
   ...);
}

void convert_by_kind(const StoredArray& header, Bytes& data, Array& result) {
  switch (header.kind) {
    case Kind::signed_integer:
      return convert_by_size<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(header, data,
                                                                                    result);
    case Kind::boolean:
    case Kind::unsigned_integer:
      return convert_by_size<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(
          header, data, result);
    case Kind::floating:
    case Kind::complex:
      return convert_by_size<Half, float, double>(header, data, result);
    case Kind::brain_floating:
      return convert<BrainHalf>(header, data, result);
  }
}

void read_bytes(std::istream& file, Bytes& data) {
  const std::span text = data.as<char>();
  if (file.read(text.data(), std::ssize(text))) return;
  throw InvalidArgument(
      fmt::format("the data ends after {} of its {} bytes", file.gcount(), text.size()));
}

}  // namespace

Scalar StoredArray::precision(Scalar for_integers) const {
  if (kind == Kind::brain_floating) return Scalar::f32;
  if (!is_floating_point()) return for_integers;
  return scalar_bytes() == sizeof(double) ? Scalar::f64 : Scalar::f32;
}

Array StoredArray::read(std::istream& file, ElementType type) const {
  Array result(shape, type, order);
  const bool same_type =
      is_floating_point() && is_complex() == type.complex && element_bytes == type.bytes();
  if (same_type && !foreign_byte_order) {
    read_bytes(file, result.bytes);
  } else {
    Bytes stored(data_bytes());
    read_bytes(file, stored);
    convert_by_kind(*this, stored, result);
  }
  return result;
}

}  // namespace papilio::io
