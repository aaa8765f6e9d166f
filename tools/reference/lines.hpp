#pragma once

// Applies a transform of one line along an axis of an array.

#include <algorithm>
#include <future>
#include <span>
#include <thread>

#include "reference/reference.hpp"

namespace papilio::reference {

template <typename Real>
using Line = std::span<std::complex<Real>>;

/// Work on fewer values than this is not worth a thread.
inline constexpr std::size_t values_per_thread = std::size_t{1} << 16;

/// Calls work(first, last) on the parts of [0, count), side by side where the items, of `size`
/// values each, are enough.
template <typename Work>
void share_out(std::size_t count, std::size_t size, const Work& work) {
  static const std::size_t cores = std::thread::hardware_concurrency();
  const auto parts =
      std::max<std::size_t>(std::min({count, count * size / values_per_thread, cores}), 1);
  std::vector<std::future<void>> others;
  for (std::size_t part = 1; part < parts; ++part) {
    others.push_back(
        std::async(std::launch::async, work, count * part / parts, count * (part + 1) / parts));
  }
  work(std::size_t{0}, count / parts);
  for (auto& other : others) other.get();
}

/// One axis of a row-major array.
struct Axis {
  Axis(const Shape& shape, int axis)
      : index(axis < 0 ? shape.size() + axis : axis), length(shape[index]) {
    for (std::size_t inner = index + 1; inner < shape.size(); ++inner) stride *= shape[inner];
  }

  std::size_t index;
  std::size_t length;
  std::size_t stride = 1;
};

/// Calls transform(line) on each line along the axis, and keeps what it leaves there.
template <typename Real, typename Transform>
void transform_lines(Signal<Real>& data, const Axis& axis, const Transform& transform) {
  const std::size_t length = axis.length;
  const std::size_t stride = axis.stride;
  share_out(data.size() / length, length, [&](std::size_t first, std::size_t last) {
    Signal<Real> line(stride == 1 ? 0 : length);
    for (std::size_t i = first; i < last; ++i) {
      std::complex<Real>* const start = &data[i / stride * stride * length + i % stride];
      if (stride == 1) {
        transform(Line<Real>(start, length));
        continue;
      }
      for (std::size_t k = 0; k < length; ++k) line[k] = start[k * stride];
      transform(Line<Real>(line));
      for (std::size_t k = 0; k < length; ++k) start[k * stride] = line[k];
    }
  });
}

}  // namespace papilio::reference
