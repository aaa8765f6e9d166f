#include "checks/values.hpp"

#include <array>
#include <cstring>
#include <random>

#include "reference/half.hpp"

namespace papilio::checks {
namespace {

/// Calls `work` with a value of the host's type for `scalar`.
template <typename Work>
void with_type(Scalar scalar, const Work& work) {
  if (scalar == Scalar::f16) return work(reference::Half{});
  if (scalar == Scalar::bf16) return work(reference::BrainHalf{});
  return scalar == Scalar::f32 ? work(float{}) : work(double{});
}

}  // namespace

Values random_values(ElementType type, std::size_t count, unsigned seed) {
  std::mt19937_64 generator(seed);
  std::uniform_real_distribution<double> uniform(-1, 1);
  Values values(count);
  for (auto& value : values) value = {uniform(generator), uniform(generator)};
  return decode(encode(values, type), type);
}

std::vector<std::byte> encode(const Values& values, ElementType type) {
  std::vector<std::byte> bytes(values.size() * type.bytes());
  with_type(type.scalar, [&]<typename Real>(Real) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::complex<double> value(values[i]);
      const std::array parts{static_cast<Real>(value.real()), static_cast<Real>(value.imag())};
      std::memcpy(&bytes[i * type.bytes()], parts.data(), type.bytes());
    }
  });
  return bytes;
}

Values decode(std::span<const std::byte> bytes, ElementType type) {
  Values values(bytes.size() / type.bytes());
  with_type(type.scalar, [&]<typename Real>(Real) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      std::array<Real, 2> parts{};
      std::memcpy(parts.data(), &bytes[i * type.bytes()], type.bytes());
      values[i] = std::complex<double>(parts[0], parts[1]);
    }
  });
  return values;
}

std::string_view name_of(Scalar scalar) {
  constexpr std::array names{"f16", "bf16", "f32", "f64"};
  return names.at(static_cast<std::size_t>(scalar));
}

}  // namespace papilio::checks
