#include "cli/slabs.hpp"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <algorithm>
#include <future>
#include <utility>

#include "cli/draft_removal.hpp"
#include "cli/files.hpp"

namespace papilio::tools {
namespace {

constexpr std::size_t slab_bytes = std::size_t{8} << 20;

/// glibc would give each slab's memory back to the system, to be cleared and faulted in again.
void keep_freed_slabs() {
#ifdef M_TRIM_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 4 * slab_bytes);
  mallopt(M_TRIM_THRESHOLD, 32 * slab_bytes);
#endif
}

std::size_t slab_length(const NpyReader& input, const FileTransform& transform) {
  const std::size_t total = input.shape().front();
  if (!transform.has_batch_first) return total;
  const std::size_t row_bytes = product(input.shape(), transform.reads_as.bytes()) / total;
  return std::min(std::max(slab_bytes / row_bytes, input.shortest_slab()), total);
}

}  // namespace

void transform_file(const Files& files, NpyReader& input, const FileTransform& transform) {
  const std::size_t total = input.shape().front();
  const std::size_t length = slab_length(input, transform);
  if (length < total) keep_freed_slabs();

  Apply apply;
  const auto result_from = [&](std::size_t first) {
    Shape shape = input.shape();
    shape.front() = std::min(length, total - first);
    if (first == 0 || shape.front() < length) apply = transform.plan(shape);
    return apply(input.read_slab(shape.front(), transform.reads_as));
  };

  Array result = result_from(0);
  Shape shape = result.shape;
  if (length < total) shape.front() = total;
  NpyWriter output(files.output, shape, result.type, is_saved_as_half(input, result));
  const DraftRemoval on_interruption(output.file());
  for (std::size_t first = length; first < total; first += length) {
    auto written = std::async(std::launch::async, &NpyWriter::append, &output, std::move(result));
    result = result_from(first);
    written.get();
  }
  output.append(result);
  output.finish();
}

}  // namespace papilio::tools
