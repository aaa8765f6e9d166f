#include "io/npy_convert.hpp"

#include <algorithm>
#include <cstdint>

#include "io/half.hpp"

namespace papilio::tools {
namespace {

/// Calls visit with the place in the file of each element, in row-major order.
template <typename Visit>
void for_each_place(const NpyHeader& header, const Visit& visit) {
  const std::size_t count = product(header.shape);
  const Shape shape = header.fortran_order ? header.shape : Shape{count};
  const auto walk = [&](const auto& self, std::size_t axis, std::size_t first, std::size_t stride) {
    const std::size_t end = first + shape[axis] * stride;
    if (axis + 1 == shape.size()) {
      for (std::size_t place = first; place < end; place += stride) visit(place);
      return;
    }
    for (std::size_t place = first; place < end; place += stride) {
      self(self, axis + 1, place, stride * shape[axis]);
    }
  };
  walk(walk, 0, 0, 1);
}

template <typename Stored>
void convert(const NpyHeader& header, Bytes& data, Array& result) {
  if (header.foreign_byte_order) {
    const std::span bytes = data.as();
    for (auto scalar = bytes.begin(); scalar != bytes.end(); scalar += sizeof(Stored)) {
      std::reverse(scalar, scalar + sizeof(Stored));
    }
  }
  with_real_type(result.type.scalar, [&]<typename Real>(Real) {
    const std::span stored = data.as<const Stored>();
    const auto scalar = [&](std::size_t i) { return static_cast<Real>(double(stored[i])); };
    const std::size_t parts = header.parts();
    Real* out = result.bytes.as<Real>().data();
    for_each_place(header, [&](std::size_t place) {
      *out++ = scalar(place * parts);
      if (result.type.complex) *out++ = parts == 2 ? scalar(place * parts + 1) : 0;
    });
  });
}

/// Converts from whichever candidate has the size of the file's scalars.
template <typename... Candidates>
void convert_by_size(const NpyHeader& header, Bytes& data, Array& result) {
  ((sizeof(Candidates) == header.scalar_bytes() ? convert<Candidates>(header, data, result)
                                                : void()),
   ...);
}

}  // namespace

void convert_npy_data(const NpyHeader& header, Bytes& data, Array& result) {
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
  }
}

}  // namespace papilio::tools
