#pragma once

#include <complex>
#include <cstddef>
#include <span>
#include <vector>

#include <papilio/problems.hpp>

namespace papilio::detail {

/// exp(-2 pi i k / n), exact where its parts are 0 or 1.
std::complex<long double> root_of_unity(std::size_t k, std::size_t n);

/// Bytes for the device, laid out as OpenCL C lays out a struct.
class Bytes {
 public:
  template <typename T>
  void put(T value) {
    align(sizeof(T));
    const auto bytes = std::as_bytes(std::span(&value, 1));
    data_.insert(data_.end(), bytes.begin(), bytes.end());
  }

  void put_real(long double value, Scalar scalar);
  void align(std::size_t bytes);

  [[nodiscard]] std::size_t size() const { return data_.size(); }
  [[nodiscard]] std::vector<std::byte> take() { return std::move(data_); }

 private:
  std::vector<std::byte> data_;
};

}  // namespace papilio::detail
