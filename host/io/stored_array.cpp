#include "io/stored_array.hpp"

#include <algorithm>
#include <complex>
#include <cstdint>

#include <fmt/format.h>
#include <papilio/error.hpp>

#include "io/half.hpp"

namespace papilio::io {
namespace {

template <typename Stored>
void convert(const StoredArray& header, std::span<std::byte> data, HostOutput result) {
  if (header.foreign_byte_order) {
    for (auto scalar = data.begin(); scalar != data.end(); scalar += sizeof(Stored)) {
      std::reverse(scalar, scalar + sizeof(Stored));
    }
  }
  with_real_type(result.type.scalar, [&]<typename Real>(Real) {
    const std::span stored = view_as<const Stored>(data);
    const auto cast = [](Stored value) { return static_cast<Real>(value); };
    if (result.type.complex && !header.is_complex()) {
      std::ranges::transform(stored, view_as<std::complex<Real>>(result.bytes).begin(), cast);
    } else {
      std::ranges::transform(stored, view_as<Real>(result.bytes).begin(), cast);
    }
  });
}

/// Converts from whichever candidate has the size of the file's scalars.
template <typename... Candidates>
void convert_by_size(const StoredArray& header, std::span<std::byte> data, HostOutput result) {
  ((sizeof(Candidates) == header.scalar_bytes() ? convert<Candidates>(header, data, result)
                                                : void()),
   ...);
}

void convert_by_kind(const StoredArray& header, std::span<std::byte> data, HostOutput result) {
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

void read_bytes(const StoredArray& header, std::istream& file, std::size_t first,
                std::span<std::byte> data) {
  if (file.read(view_as<char>(data).data(), std::ssize(data))) return;
  throw InvalidArgument(fmt::format("the data ends after {} of its {} bytes",
                                    first * header.element_bytes + file.gcount(),
                                    header.data_bytes()));
}

}  // namespace

Scalar StoredArray::precision(Scalar for_integers) const {
  if (kind == Kind::brain_floating) return Scalar::f32;
  if (!is_floating_point()) return for_integers;
  return scalar_bytes() == sizeof(double) ? Scalar::f64 : Scalar::f32;
}

Array StoredArray::read(std::istream& file, ElementType type) const {
  Array result(shape, type, order);
  read_run(file, 0, result.output());
  return result;
}

void StoredArray::read_run(std::istream& file, std::size_t first, HostOutput out) const {
  const std::size_t out_bytes = out.type.bytes();
  const bool same_type =
      is_floating_point() && is_complex() == out.type.complex && element_bytes == out_bytes;
  if (same_type && !foreign_byte_order) return read_bytes(*this, file, first, out.bytes);

  const std::size_t count = out.bytes.size() / out_bytes;
  const Bytes buffer(std::min(count, piece_elements) * element_bytes);
  for (std::size_t done = 0; done < count; done += piece_elements) {
    const std::size_t length = std::min(piece_elements, count - done);
    const std::span piece = buffer.as().first(length * element_bytes);
    read_bytes(*this, file, first + done, piece);
    convert_by_kind(*this, piece,
                    {out.bytes.subspan(done * out_bytes, length * out_bytes), out.type});
  }
}

}  // namespace papilio::io
