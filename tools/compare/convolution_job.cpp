// A convolution as a peer's user writes it: transform, multiply, inverse. One that is not circular
// is padded before and cropped after.

#include <algorithm>
#include <vector>

#include "bench/operations.hpp"
#include "compare/peer.hpp"

namespace papilio::tools {
namespace {

/// As step.cl reads it.
struct Run {
  std::uint64_t from;
  std::uint64_t to;
  std::uint64_t length;
};

/// Cuts `whole` into runs that are short enough to keep every thread of a GPU busy.
void add_runs(std::vector<Run>& runs, const Run& whole) {
  constexpr std::uint64_t longest = 1024;
  for (std::uint64_t done = 0; done < whole.length; done += longest) {
    runs.push_back({whole.from + done, whole.to + done, std::min(longest, whole.length - done)});
  }
}

/// The runs that copy a dense array of `shape` into one of `padded`, starting at `corner`.
std::vector<Run> runs_into(const Shape& shape, const Shape& padded, const Shape& corner) {
  const Shape strides = strides_of(shape);
  const Shape padded_strides = strides_of(padded);
  std::vector<Run> runs;
  for (std::size_t from = 0; from < product(shape); from += shape.back()) {
    std::size_t to = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      to += (corner[axis] + from / strides[axis] % shape[axis]) * padded_strides[axis];
    }
    add_runs(runs, {from, to, shape.back()});
  }
  return runs;
}

/// The first even length from `least` on with no factor above 7, which suits every peer.
std::size_t fast_length(std::size_t least) {
  for (std::size_t length = least + least % 2;; length += 2) {
    std::size_t rest = length;
    for (const std::size_t prime : {2, 3, 5, 7}) {
      while (rest % prime == 0) rest /= prime;
    }
    if (rest == 1) return length;
  }
}

class ConvolutionJob final : public Job {
 public:
  ConvolutionJob(const Task& task, std::unique_ptr<Peer> peer) : Job(task), peer_(std::move(peer)) {
    const Mode mode = work().operation->mode;
    const bool complex = work().input().type.complex;
    forward_.operation = &find_operation(complex ? "fft" : "rfft");
    if (mode != Mode::circular) pad_and_crop(mode);
    inverse_ = forward_;
    inverse_.operation = &find_operation(complex ? "ifft" : "irfft");

    spectra_ = keep(peer_->zeros(forward_.output_bytes()));
    const std::size_t scalars = 2 * forward_.output().length();
    std::vector<Run> runs;
    add_runs(runs, {0, 0, scalars});
    multiply_ = make_step(Step::Kind::multiply, upload_filter(), 0, spectra_, scalars, runs);
  }

  void plan() override {
    forward_plan_ = peer_->plan(forward_, pad_ ? pad_->to : peer_->input(), spectra_);
    inverse_plan_ = peer_->plan(inverse_, spectra_, crop_ ? crop_->from : peer_->output());
  }

  void enqueue() override {
    if (pad_) peer_->enqueue(*pad_);
    forward_plan_->enqueue();
    peer_->enqueue(multiply_);
    inverse_plan_->enqueue();
    if (crop_) peer_->enqueue(*crop_);
  }

  Workspace& workspace() override { return peer_->workspace(); }

 private:
  /// Only real cases are padded. The zeros are written once, and each execution copies the signal
  /// in beside them.
  void pad_and_crop(Mode mode) {
    const Shape& shape = work().shape;
    const Shape& taps = weights().shape;
    Shape corner(shape.size());
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      forward_.shape[axis] = fast_length(shape[axis] + taps[axis] - 1);
      if (mode == Mode::same) corner[axis] = (taps[axis] - 1) / 2;
    }
    const auto padded_array = [&] { return keep(peer_->zeros(forward_.input_bytes())); };
    pad_ = make_step(Step::Kind::copy, peer_->input(), work().length(), padded_array(),
                     forward_.length(), runs_into(shape, forward_.shape, Shape(shape.size())));
    std::vector<Run> runs = runs_into(shape, forward_.shape, corner);
    for (Run& run : runs) std::swap(run.from, run.to);
    crop_ = make_step(Step::Kind::copy, padded_array(), forward_.length(), peer_->output(),
                      work().length(), runs);
  }

  /// The filter's spectrum, with the scale that the peer's inverse leaves out.
  Handle upload_filter() {
    Array taps(weights().shape, weights().type);
    std::ranges::copy(weights().bytes.as(), taps.bytes.as().begin());
    for (std::size_t axis = 0; axis < forward_.shape.size(); ++axis) {
      taps = resized(std::move(taps), axis, forward_.shape[axis]);
    }
    return with_real_type(work().scalar, [&]<typename Real>(Real) {
      using Wide = reference::Wider<Real>;
      const auto transform = get<RowReference<Wide>>(forward_.operation->reference);
      const auto wide = reference::scaled(transform(forward_, weights(), to_signal<Wide>(taps)),
                                          1.0L / forward_.length());
      const std::vector<std::complex<Real>> spectrum(wide.begin(), wide.end());
      return keep(peer_->upload(std::as_bytes(std::span(spectrum))));
    });
  }

  Step make_step(Step::Kind kind, Handle from, std::size_t from_stride, Handle to,
                 std::size_t to_stride, std::span<const Run> runs) {
    const Handle table = keep(peer_->upload(std::as_bytes(runs)));
    return {kind, from, from_stride, to, to_stride, table, runs.size(), work().batch};
  }

  Handle keep(Allocation array) { return arrays_.emplace_back(std::move(array)).get(); }

  std::unique_ptr<Peer> peer_;
  std::vector<Allocation> arrays_;
  Case forward_ = work();
  Case inverse_;
  Handle spectra_ = nullptr;
  std::optional<Step> pad_;
  Step multiply_{};
  std::optional<Step> crop_;
  std::unique_ptr<PeerPlan> forward_plan_;
  std::unique_ptr<PeerPlan> inverse_plan_;
};

}  // namespace

std::unique_ptr<Job> make_convolution_job(const Task& task, std::unique_ptr<Peer> peer) {
  return std::make_unique<ConvolutionJob>(task, std::move(peer));
}

}  // namespace papilio::tools
