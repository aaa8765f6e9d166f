#include <algorithm>
#include <array>
#include <vector>

#include <fftw3.h>

#include "compare/host_peer.hpp"
#include "compare/peers.hpp"

namespace papilio::tools {
namespace {

/// FFTW has one set of functions for each precision.
template <typename Real>
struct Fftw;

template <>
struct Fftw<float> {
  using Complex = fftwf_complex;
  using Plan = fftwf_plan;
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
  using Plan = fftw_plan;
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
  const Shape input = work.strides(work.input());
  const Shape output = work.strides(work.output());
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
class FftwPlan final : public PeerPlan {
  using Api = Fftw<Real>;
  using Complex = typename Api::Complex;

 public:
  FftwPlan(const Case& work, Handle in, Handle out, std::size_t threads) {
    Api::init_threads();
    Api::plan_with_threads(static_cast<int>(threads));
    const std::span input(static_cast<std::byte*>(in), work.input_bytes());
    const std::vector saved(input.begin(), input.end());  // Measuring overwrites the arrays.
    plan_ = measure(work, in, out);
    if (plan_ == nullptr) throw Unsupported("FFTW found no plan");
    std::ranges::copy(saved, input.begin());
  }
  ~FftwPlan() override { Api::destroy(plan_); }

  void enqueue() override { Api::execute(plan_); }

 private:
  static typename Api::Plan measure(const Case& work, Handle in, Handle out) {
    const std::vector<fftw_iodim64> axes = axes_of(work);
    const fftw_iodim64 batch =
        axis(work.batch, work.distance(work.input()), work.distance(work.output()));
    const auto plan = [&](auto planner, auto... rest) {
      return planner(static_cast<int>(axes.size()), axes.data(), 1, &batch, rest..., FFTW_MEASURE);
    };
    const auto real = [](Handle array) { return static_cast<Real*>(array); };
    const auto complex = [](Handle array) { return static_cast<Complex*>(array); };
    const Operation& operation = *work.operation;
    if (operation.family == Family::fft) {
      return plan(Api::plan_c2c, complex(in), complex(out),
                  is_forward(work) ? FFTW_FORWARD : FFTW_BACKWARD);
    }
    if (operation.family == Family::rfft) {
      return is_forward(work) ? plan(Api::plan_r2c, real(in), complex(out))
                              : plan(Api::plan_c2r, complex(in), real(out));
    }
    const std::vector kinds(axes.size(), kind_of(operation));
    return plan(Api::plan_r2r, real(in), real(out), kinds.data());
  }

  typename Api::Plan plan_ = nullptr;
};

class FftwPeer final : public HostPeer {
 public:
  using HostPeer::HostPeer;

  std::unique_ptr<PeerPlan> plan(const Case& transform, Handle in, Handle out) override {
    return with_real_type(transform.scalar, [&]<typename Real>(Real) -> std::unique_ptr<PeerPlan> {
      return std::make_unique<FftwPlan<Real>>(transform, in, out, threads());
    });
  }
};

std::size_t rows_on_cpu(const Case& work, const Device& device) {
  return device.kind == DeviceKind::cpu
             ? rows_of<Family::fft, Family::rfft, Family::dct, Family::dst, Family::convolution>(
                   work, device)
             : 0;
}

}  // namespace

Library fftw_library() {
  return {"fftw", Role::other_peer, "#0c8599", rows_on_cpu, start_peer<FftwPeer>};
}

}  // namespace papilio::tools
