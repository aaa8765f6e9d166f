#include "runtime/region.hpp"

#include <algorithm>
#include <cstring>

namespace papilio::detail {

Region::Region(const Batch& batch, const Array& array, const Chunk& chunk,
               std::size_t element_bytes)
    : first_byte_(batch.offset(chunk, array.strides) * element_bytes), run_bytes_(element_bytes) {
  const Sizes shape = batch.part(array, chunk.lengths).shape;
  for (const std::size_t axis : array.axes_outwards()) {
    const Step step{shape[axis], array.strides[axis] * element_bytes};
    if (steps_.empty() && step.stride == run_bytes_) {
      run_bytes_ *= step.count;
    } else if (step.count > 1) {
      steps_.push_back(step);
    }
  }
}

std::size_t Region::bytes() const {
  std::size_t total = run_bytes_;
  for (const Step& step : steps_) total *= step.count;
  return total;
}

/// Calls copy(offset in the host's array, offset from `begin`, bytes).
template <typename Copy>
void Region::for_each_run(std::size_t begin, std::size_t bytes, const Copy& copy) const {
  const Step inner = steps_.empty() ? Step{1, 0} : steps_.front();
  std::size_t run = begin / run_bytes_;
  std::size_t skipped = begin % run_bytes_;
  for (std::size_t done = 0; done < bytes;) {
    std::size_t offset = first_byte_;
    for (std::size_t rest = run; const Step& step : steps_) {
      offset += rest % step.count * step.stride;
      rest /= step.count;
    }
    // Runs may be single elements, so most of them must be found without a division.
    for (std::size_t i = run % inner.count; i < inner.count && done < bytes; ++i, ++run) {
      const std::size_t count = std::min(run_bytes_ - skipped, bytes - done);
      copy(offset + skipped, done, count);
      done += count;
      offset += inner.stride;
      skipped = 0;
    }
  }
}

void Region::gather(const std::byte* array, std::size_t begin, std::span<std::byte> piece) const {
  for_each_run(begin, piece.size(), [&](std::size_t far, std::size_t near, std::size_t count) {
    std::memcpy(&piece[near], array + far, count);
  });
}

void Region::scatter(std::byte* array, std::size_t begin, std::span<const std::byte> piece) const {
  for_each_run(begin, piece.size(), [&](std::size_t far, std::size_t near, std::size_t count) {
    std::memcpy(array + far, &piece[near], count);
  });
}

}  // namespace papilio::detail
