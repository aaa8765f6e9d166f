#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <papilio/problems.hpp>

#include "plan/arithmetic.hpp"

namespace papilio::detail {

/// Bytes for the device, laid out as OpenCL C lays out a struct.
class Bytes {
 public:
  template <typename T>
  void put(T value) {
    put_all(std::array{value});
  }

  template <typename Values>
  void put_all(const Values& values) {
    align(sizeof(values[0]));
    const auto bytes = std::as_bytes(std::span(values));
    data_.insert(data_.end(), bytes.begin(), bytes.end());
  }

  void put_real(long double value, Scalar scalar) {
    scalar == Scalar::f64 ? put(static_cast<double>(value)) : put(static_cast<float>(value));
  }

  void align(std::size_t bytes) { data_.resize(round_up(data_.size(), bytes)); }

  [[nodiscard]] std::size_t size() const { return data_.size(); }
  [[nodiscard]] std::vector<std::byte> take() { return std::move(data_); }

 private:
  std::vector<std::byte> data_;
};

}  // namespace papilio::detail
