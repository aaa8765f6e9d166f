#include "support/values.hpp"

#include <array>
#include <cstring>
#include <random>

namespace papilio::test {
namespace {

template <typename Real>
std::vector<std::byte> encode_as(const Values& values, ElementType type) {
  std::vector<std::byte> bytes(values.size() * type.bytes());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::complex<Real> rounded(values[i]);
    std::memcpy(&bytes[i * type.bytes()], &rounded, type.bytes());
  }
  return bytes;
}

template <typename Real>
Values decode_as(std::span<const std::byte> bytes, ElementType type) {
  Values values(bytes.size() / type.bytes());
  for (std::size_t i = 0; i < values.size(); ++i) {
    std::array<Real, 2> parts{};
    std::memcpy(parts.data(), &bytes[i * type.bytes()], type.bytes());
    values[i] = {parts[0], parts[1]};
  }
  return values;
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
  return type.scalar == Scalar::f64 ? encode_as<double>(values, type)
                                    : encode_as<float>(values, type);
}

Values decode(std::span<const std::byte> bytes, ElementType type) {
  return type.scalar == Scalar::f64 ? decode_as<double>(bytes, type)
                                    : decode_as<float>(bytes, type);
}

double error_bound(Scalar scalar, std::size_t length) {
  return reference::error_bound(
      scalar == Scalar::f64 ? reference::unit_roundoff<double> : reference::unit_roundoff<float>,
      length);
}

}  // namespace papilio::test
