#include <algorithm>
#include <vector>

#include <fftw3.h>

#include "compare/peers.hpp"

namespace papilio::tools {
namespace {

/// FFTW has one set of functions for each precision.
template <typename Real>
struct Fftw;

template <>
struct Fftw<float> {
  using Complex = fftwf_complex;
  using Handle = fftwf_plan;
  static constexpr auto init_threads = fftwf_init_threads;
  static constexpr auto plan_with_threads = fftwf_plan_with_nthreads;
  static constexpr auto plan = fftwf_plan_guru64_dft;
  static constexpr auto execute = fftwf_execute;
  static constexpr auto destroy = fftwf_destroy_plan;
};

template <>
struct Fftw<double> {
  using Complex = fftw_complex;
  using Handle = fftw_plan;
  static constexpr auto init_threads = fftw_init_threads;
  static constexpr auto plan_with_threads = fftw_plan_with_nthreads;
  static constexpr auto plan = fftw_plan_guru64_dft;
  static constexpr auto execute = fftw_execute;
  static constexpr auto destroy = fftw_destroy_plan;
};

template <typename Real>
class FftwJob final : public Job, Workspace {
  using Api = Fftw<Real>;

 public:
  using Job::Job;
  ~FftwJob() override { Api::destroy(plan_); }

  void plan() override {
    std::vector<fftw_iodim64> axes(work().shape.size());
    std::ptrdiff_t stride = 1;
    for (std::size_t axis = axes.size(); axis-- > 0; stride *= axes[axis].n) {
      axes[axis] = {static_cast<std::ptrdiff_t>(work().shape[axis]), stride, stride};
    }
    const fftw_iodim64 batch{static_cast<std::ptrdiff_t>(work().batch), stride, stride};

    Api::init_threads();
    Api::plan_with_threads(static_cast<int>(testbed().device().limits.compute_units));
    plan_ = Api::plan(static_cast<int>(axes.size()), axes.data(), 1, &batch,
                      input_.as<typename Api::Complex>().data(),
                      output_.as<typename Api::Complex>().data(),
                      is_forward(work()) ? FFTW_FORWARD : FFTW_BACKWARD, FFTW_MEASURE);
    if (plan_ == nullptr) throw Unsupported("FFTW found no plan");
    testbed().read_input(0, input_.as());  // Only now, since measuring overwrites the arrays.
  }

  void enqueue() override { Api::execute(plan_); }
  Workspace& workspace() override { return *this; }

 private:
  void finish() override {}  // Execution has already waited.
  void poison_output() override { std::ranges::fill(output_.as<unsigned char>(), poison); }
  void read_output(std::size_t offset, std::span<std::byte> bytes) override {
    std::ranges::copy(output_.as().subspan(offset, bytes.size()), bytes.begin());
  }

  Bytes input_{work().input_bytes()};
  Bytes output_{work().output_bytes()};
  typename Api::Handle plan_ = nullptr;
};

std::size_t rows_on_cpu(const Case& work, const Device& device) {
  return device.kind == DeviceKind::cpu ? dft_rows(work, device) : 0;
}

std::unique_ptr<Job> start(const Task& task) {
  return with_real_type(task.work.scalar,
                        [&]<typename Real>(Real) { return make_job<FftwJob<Real>>(task); });
}

}  // namespace

Library fftw_library() { return {"fftw", Role::other_peer, "#0c8599", rows_on_cpu, start}; }

}  // namespace papilio::tools
