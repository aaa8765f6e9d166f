#include <algorithm>
#include <array>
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
  static constexpr auto plan_c2c = fftwf_plan_guru64_dft;
  static constexpr auto plan_r2c = fftwf_plan_guru64_dft_r2c;
  static constexpr auto plan_c2r = fftwf_plan_guru64_dft_c2r;
  static constexpr auto plan_r2r = fftwf_plan_guru64_r2r;
  static constexpr auto execute = fftwf_execute;
  static constexpr auto destroy = fftwf_destroy_plan;
};

template <>
struct Fftw<double> {
  using Complex = fftw_complex;
  using Handle = fftw_plan;
  static constexpr auto init_threads = fftw_init_threads;
  static constexpr auto plan_with_threads = fftw_plan_with_nthreads;
  static constexpr auto plan_c2c = fftw_plan_guru64_dft;
  static constexpr auto plan_r2c = fftw_plan_guru64_dft_r2c;
  static constexpr auto plan_c2r = fftw_plan_guru64_dft_c2r;
  static constexpr auto plan_r2r = fftw_plan_guru64_r2r;
  static constexpr auto execute = fftw_execute;
  static constexpr auto destroy = fftw_destroy_plan;
};

fftw_iodim64 axis(std::size_t length, std::size_t input_stride, std::size_t output_stride) {
  return {static_cast<std::ptrdiff_t>(length), static_cast<std::ptrdiff_t>(input_stride),
          static_cast<std::ptrdiff_t>(output_stride)};
}

std::vector<fftw_iodim64> axes_of(const Case& work) {
  const Shape input = strides_of(work.input().shape);
  const Shape output = strides_of(work.output().shape);
  std::vector<fftw_iodim64> axes(work.shape.size());
  for (std::size_t i = 0; i < axes.size(); ++i) axes[i] = axis(work.shape[i], input[i], output[i]);
  return axes;
}

fftw_r2r_kind kind_of(const Operation& operation) {
  constexpr std::array cosines{FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11};
  constexpr std::array sines{FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11};
  return (operation.family == Family::dct ? cosines : sines).at(operation.type - 1);
}

template <typename Real>
class FftwJob final : public Job, Workspace {
  using Api = Fftw<Real>;
  using Complex = typename Api::Complex;

 public:
  using Job::Job;
  ~FftwJob() override { Api::destroy(plan_); }

  void plan() override {
    Api::init_threads();
    Api::plan_with_threads(static_cast<int>(testbed().device().limits.compute_units));
    plan_ = measure_plan();
    if (plan_ == nullptr) throw Unsupported("FFTW found no plan");
    fill_input();  // Only now, since measuring overwrites the arrays.
  }

  void enqueue() override { Api::execute(plan_); }
  Workspace& workspace() override { return *this; }

 private:
  typename Api::Handle measure_plan() {
    const std::vector<fftw_iodim64> axes = axes_of(work());
    const fftw_iodim64 batch =
        axis(work().batch, work().input().length(), work().output().length());
    const auto plan = [&](auto planner, auto in, auto out, auto... rest) {
      return planner(static_cast<int>(axes.size()), axes.data(), 1, &batch, in.data(), out.data(),
                     rest..., FFTW_MEASURE);
    };
    const Operation& operation = *work().operation;
    if (operation.family == Family::fft) {
      return plan(Api::plan_c2c, input_.as<Complex>(), output_.as<Complex>(),
                  is_forward(work()) ? FFTW_FORWARD : FFTW_BACKWARD);
    }
    if (operation.family == Family::rfft) {
      return is_forward(work()) ? plan(Api::plan_r2c, input_.as<Real>(), output_.as<Complex>())
                                : plan(Api::plan_c2r, input_.as<Complex>(), output_.as<Real>());
    }
    const std::vector kinds(axes.size(), kind_of(operation));
    return plan(Api::plan_r2r, input_.as<Real>(), output_.as<Real>(), kinds.data());
  }

  void fill_input() override { testbed().read_input(0, input_.as()); }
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
  return device.kind == DeviceKind::cpu
             ? rows_of<Family::fft, Family::rfft, Family::dct, Family::dst>(work, device)
             : 0;
}

std::unique_ptr<Job> start(const Task& task) {
  return with_real_type(task.work.scalar,
                        [&]<typename Real>(Real) { return make_job<FftwJob<Real>>(task); });
}

}  // namespace

Library fftw_library() { return {"fftw", Role::other_peer, "#0c8599", rows_on_cpu, start}; }

}  // namespace papilio::tools
