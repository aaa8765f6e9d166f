#include "cli/slabs.hpp"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <future>
#include <utility>

#include "cli/files.hpp"
#include "io/half.hpp"
#include "io/input_file.hpp"

namespace papilio::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t slab_bytes = std::size_t{8} << 20;

/// glibc would give each slab's memory back to the system, to be cleared and faulted in again.
void keep_freed_slabs() {
#ifdef M_TRIM_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 4 * slab_bytes);
  mallopt(M_TRIM_THRESHOLD, 32 * slab_bytes);
#endif
}

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): all that a handler can reach.
volatile std::sig_atomic_t postponed_signal = 0;

/// While it lives, a signal that would end the program waits, so that a draft can be removed first.
class Interruptions {
 public:
  Interruptions() {
    for (auto& [number, handler] : handlers_) {
      handler = std::signal(number, [](int received) { postponed_signal = received; });
      if (handler == SIG_IGN) (void)std::signal(number, SIG_IGN);
    }
  }
  Interruptions(const Interruptions&) = delete;
  Interruptions& operator=(const Interruptions&) = delete;
  ~Interruptions() {
    for (const auto& [number, handler] : handlers_) (void)std::signal(number, handler);
    if (postponed_signal != 0) (void)std::raise(postponed_signal);
  }

 private:
  std::array<std::pair<int, void (*)(int)>, 3> handlers_{
      {{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}}};
};

/// A .npy file that is written slab by slab.
class SlabWriter {
 public:
  SlabWriter(const std::string& path, const NpyReader& input)
      : name_(path), input_(input), draft_(path), file_(draft_.path(), std::ios::binary) {
    check();
  }

  void append(const Array& slab) {
    const bool as_half = is_saved_as_half(input_, slab);
    if (file_.tellp() == 0) {
      Shape shape = slab.shape;
      shape.front() = input_.shape().front();
      file_ << format_npy_header(slab.type.complex ? Kind::complex : Kind::floating,
                                 as_half ? sizeof(Half) : slab.type.bytes(), shape);
    }
    if (as_half) {
      const std::span values = slab.bytes.as<const float>();
      const std::vector<Half> halves(values.begin(), values.end());
      file_ << std::string_view(reinterpret_cast<const char*>(halves.data()),
                                std::span(halves).size_bytes());
    } else {
      file_ << slab.bytes.text();
    }
    check();
  }

  void finish() {
    file_.close();
    check();
    draft_.publish();
  }

 private:
  void check() const {
    if (file_) return;
    throw Error(fmt::format("cannot write {}: {}", name_, std::generic_category().message(errno)));
  }

  std::string name_;
  const NpyReader& input_;
  Draft draft_;
  std::ofstream file_;
};

void transform_slabs(const Files& files, const NpyReader& input, const FileTransform& transform,
                     std::size_t rows) {
  std::ifstream file = about(input.name(), [&] { return open_file(files.input); });
  StoredArray slab = about(input.name(), [&] { return read_npy_header(file); });
  const std::size_t total = std::exchange(slab.shape.front(), rows);
  Apply apply = transform.plan(slab.shape);

  keep_freed_slabs();
  const Interruptions interruptions;
  SlabWriter output(files.output, input);
  std::future<void> written;
  for (std::size_t done = 0; done < total; done += rows) {
    if (postponed_signal != 0) return;
    if (total - done < rows) {
      slab.shape.front() = total - done;
      apply = transform.plan(slab.shape);
    }
    Array result = apply(about(input.name(), [&] { return slab.read(file, transform.reads_as); }));
    if (written.valid()) written.get();
    written = std::async(std::launch::async, &SlabWriter::append, &output, std::move(result));
  }
  written.get();
  output.finish();
}

}  // namespace

void transform_file(const Files& files, NpyReader& input, const FileTransform& transform) {
  const Shape& shape = input.shape();
  const std::size_t row_bytes = product(shape, transform.reads_as.bytes()) / shape.front();
  const std::size_t rows = std::max<std::size_t>(slab_bytes / row_bytes, 1);
  // A pipe cannot be opened again, and what has gone into one cannot be taken back after a failure.
  if (transform.has_batch_first && input.order() == Order::row_major && rows < shape.front() &&
      fs::is_regular_file(files.input) && !fs::is_other(files.output)) {
    return transform_slabs(files, input, transform, rows);
  }
  const Apply apply = transform.plan(shape);
  write_result(files, input, apply(input.read_as_stored(transform.reads_as)));
}

}  // namespace papilio::tools
