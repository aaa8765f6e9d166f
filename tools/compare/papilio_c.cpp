#include <papilio/papilio.h>

#include "bench/families.hpp"
#include "compare/peers.hpp"

namespace papilio::tools {
namespace {

/// Calls a function of the C interface, and throws its message.
template <typename Function, typename... Arguments>
void call(Function function, Arguments... arguments) {
  papilio_error* error = nullptr;
  if (function(arguments..., &error) == PAPILIO_OK) return;
  const std::unique_ptr<papilio_error, void (*)(void*)> owner(error, papilio_free);
  throw Error(error->message);
}

std::optional<papilio_fourier_kind> kind_of(const Case& work) {
  switch (work.operation->family) {
    case Family::fft:
      return PAPILIO_FFT;
    case Family::rfft:
      return PAPILIO_RFFT;
    case Family::dct:
      return PAPILIO_DCT;
    case Family::dst:
      return PAPILIO_DST;
    default:
      return std::nullopt;
  }
}

papilio_type type_of(Scalar scalar) {
  if (scalar == Scalar::f16) return PAPILIO_F16;
  if (scalar == Scalar::bf16) return PAPILIO_BF16;
  return scalar == Scalar::f32 ? PAPILIO_F32 : PAPILIO_F64;
}

class CJob final : public Job {
 public:
  explicit CJob(const Task& task) : Job(task) {
    papilio_engine_options options{};
    options.queue = testbed().queue();
    options.cache.winners = testbed().is_tuned() ? nullptr : "";
    call(papilio_engine_create, &options, &engine_);
  }
  ~CJob() override {
    papilio_plan_destroy(plan_);
    papilio_engine_destroy(engine_);
  }

  void plan() override {
    const Shape shape = whole_shape(work());
    const std::vector<int> axes = whole_axes(work());
    papilio_fourier problem{};
    problem.kind = kind_of(work()).value();
    problem.rank = shape.size();
    problem.shape = shape.data();
    problem.axis_count = axes.size();
    problem.axes = axes.data();
    problem.scalar = type_of(work().scalar);
    problem.norm = is_forward(work()) ? PAPILIO_NORM_BACKWARD : PAPILIO_NORM_FORWARD;  // Unscaled.
    problem.type = work().operation->type;
    call(papilio_plan_fourier, engine_, &problem, nullptr, &plan_);
  }

  void enqueue() override {
    call(is_forward(work()) ? papilio_forward : papilio_inverse, plan_, testbed().queue(),
         papilio_at(source(), 0), papilio_at(testbed().output(), 0), nullptr);
  }

  std::optional<std::size_t> passes() const override {
    std::size_t count = 0;
    call(papilio_plan_passes, plan_, is_forward(work()) ? PAPILIO_FORWARD : PAPILIO_INVERSE,
         &count);
    return count;
  }

 private:
  papilio_engine* engine_ = nullptr;
  papilio_plan* plan_ = nullptr;
};

std::size_t fourier_rows(const Case& work, const Device&) { return kind_of(work) ? work.batch : 0; }

}  // namespace

Library papilio_c_library() {
  return {"papilio-c", Role::subject, "#f59f00", fourier_rows, make_job<CJob>, /*on_request=*/true};
}

}  // namespace papilio::tools
