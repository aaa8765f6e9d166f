#include "clfft/rig.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "checks/array_layout.hpp"

namespace papilio::test {
namespace {

bool is_hermitian(const Side& side) {
  return side.layout == CLFFT_HERMITIAN_INTERLEAVED || side.layout == CLFFT_HERMITIAN_PLANAR;
}

bool is_planar(const Side& side) {
  return side.layout == CLFFT_COMPLEX_PLANAR || side.layout == CLFFT_HERMITIAN_PLANAR;
}

ArrayLayout layout_of(const Trial& trial, const Side& side) {
  ArrayLayout layout{{trial.scalar, side.layout != CLFFT_REAL},
                     {trial.batch},
                     {{side.strides.rbegin(), side.strides.rend()}, is_planar(side)}};
  layout.shape.insert(layout.shape.end(), trial.lengths.rbegin(), trial.lengths.rend());
  if (is_hermitian(side)) layout.shape.back() = layout.shape.back() / 2 + 1;
  return layout;
}

/// Moves an array's elements out of two planes of reals, and leaves zeros.
Values take(const ArrayLayout& layout, std::array<Values, 2>& planes) {
  const std::array<Values, 2> whole = planes;
  const auto take_one = [&](std::size_t plane, std::size_t offset) {
    planes.at(plane)[offset] = 0;
    return whole.at(plane)[offset].real();
  };
  Values elements;
  for (const std::size_t position : layout.positions()) {
    const std::size_t offset = position * layout.width();
    elements.emplace_back(take_one(0, offset));
    if (!layout.type.complex) continue;
    elements.back().imag(layout.storage.planar ? take_one(1, offset) : take_one(0, offset + 1));
  }
  return elements;
}

/// Two buffers of random reals.
struct Planes {
  Planes(const Session& session, ElementType of, std::size_t count, unsigned seed)
      : type(of),
        first_values{random_values(of, count, seed), random_values(of, count, seed + 1)},
        buffers{session.upload(first_values[0], of), session.upload(first_values[1], of)},
        handles{buffers[0].get(), buffers[1].get()} {}

  std::array<Values, 2> read(Session& session) const {
    return {session.download(buffers[0], type), session.download(buffers[1], type)};
  }

  ElementType type;
  std::array<Values, 2> first_values;
  std::array<compute::buffer, 2> buffers;
  std::array<cl_mem, 2> handles;
};

Values expected_of(const Trial& trial, const Values& input, long double scale) {
  const Shape shape = layout_of(trial, {}).shape;
  reference::Axes axes(trial.lengths.size());
  std::iota(axes.begin(), axes.end(), 1);

  const bool is_forward = trial.input.layout == CLFFT_REAL ||
                          (trial.output.layout != CLFFT_REAL && trial.direction == CLFFT_FORWARD);
  const auto sign = is_forward ? reference::Sign::forward : reference::Sign::inverse;
  if (scale == 0) scale = reference::norm_factor(Norm::backward, sign, product(trial.lengths));
  const Values signal = reference::scaled(input, scale);
  if (is_hermitian(trial.output)) return reference::rfft(signal, shape, axes);
  if (is_hermitian(trial.input)) return reference::irfft(signal, shape, axes);
  return reference::dft(signal, shape, axes, sign);
}

}  // namespace

Session::Session() : device(find_device().id), context(device), queue(context, device) {
  REQUIRE_SUCCESS(clfftSetup(nullptr));
}

Session::~Session() { clfftTeardown(); }

clfftPlanHandle Session::default_plan(const Sizes& lengths) const {
  clfftPlanHandle plan = 0;
  REQUIRE_SUCCESS(clfftCreateDefaultPlan(&plan, context, static_cast<clfftDim>(lengths.size()),
                                         lengths.data()));
  return plan;
}

compute::buffer Session::upload(const Values& values, ElementType type) const {
  std::vector<std::byte> bytes = encode(values, type);
  return {context, bytes.size(), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes.data()};
}

Values Session::download(const compute::buffer& buffer, ElementType type) {
  std::vector<std::byte> bytes(buffer.size());
  queue.enqueue_read_buffer(buffer, 0, bytes.size(), bytes.data());
  return decode(bytes, type);
}

clfftStatus Session::bake(clfftPlanHandle plan) const {
  return clfftBakePlan(plan, 1, &queue.get(), nullptr, nullptr);
}

clfftStatus Session::forward(clfftPlanHandle plan, cl_mem in, cl_mem out, cl_mem temporary) const {
  return clfftEnqueueTransform(plan, CLFFT_FORWARD, 1, &queue.get(), 0, nullptr, nullptr, &in,
                               out != nullptr ? &out : nullptr, temporary);
}

clfftPlanHandle plan_of(const Session& session, const Trial& trial) {
  const clfftPlanHandle plan = session.default_plan(trial.lengths);
  const auto dimension = static_cast<clfftDim>(trial.lengths.size());
  REQUIRE_SUCCESS(
      clfftSetPlanPrecision(plan, trial.scalar == Scalar::f64 ? CLFFT_DOUBLE : CLFFT_SINGLE));
  REQUIRE_SUCCESS(clfftSetLayout(plan, trial.input.layout, trial.output.layout));
  REQUIRE_SUCCESS(clfftSetResultLocation(plan, trial.location));
  REQUIRE_SUCCESS(clfftSetPlanBatchSize(plan, trial.batch));
  REQUIRE_SUCCESS(clfftSetPlanInStride(plan, dimension, Sizes(trial.input.strides).data()));
  REQUIRE_SUCCESS(clfftSetPlanOutStride(plan, dimension, Sizes(trial.output.strides).data()));
  REQUIRE_SUCCESS(
      clfftSetPlanDistance(plan, trial.input.strides.back(), trial.output.strides.back()));
  return plan;
}

void check_run(Session& session, clfftPlanHandle plan, const Trial& trial, long double scale) {
  const bool in_place = trial.location == CLFFT_INPLACE;
  const ArrayLayout from = layout_of(trial, trial.input);
  const ArrayLayout to = layout_of(trial, trial.output);
  Planes in(session, {trial.scalar}, std::max(from.span(), in_place ? to.span() : 0), 1);
  Planes out(session, {trial.scalar}, to.span(), 3);
  REQUIRE_SUCCESS(clfftEnqueueTransform(plan, trial.direction, 1, &session.queue.get(), 0, nullptr,
                                        nullptr, in.handles.data(), out.handles.data(), nullptr));

  const Planes& unchanged = in_place ? out : in;
  CHECK(unchanged.read(session) == unchanged.first_values);
  std::array<Values, 2> result = (in_place ? in : out).read(session);
  const Values expected = expected_of(trial, take(from, in.first_values), scale);
  CHECK(reference::relative_error(take(to, result), expected) <=
        reference::error_bound(trial.scalar, product(trial.lengths)));
  if (in_place) return;
  take(to, out.first_values);
  CHECK(result == out.first_values);
}

void check_rows(const Values& actual, const Values& signal, std::size_t length) {
  const Values expected = reference::dft(signal, {signal.size() / length, length}, {1});
  CHECK(reference::relative_error(actual, expected) <= reference::error_bound(Scalar::f32, length));
}

}  // namespace papilio::test
