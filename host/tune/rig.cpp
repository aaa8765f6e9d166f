#include "tune/rig.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "io/stored_type.hpp"
#include "tune/difference.hpp"
#include "tune/knobs.hpp"

namespace papilio::detail {
namespace {

/// Until the spectrum is made, a convolution's taps lie where the spectrum will.
constexpr Memory taps = Memory::spectrum;

/// Each plane of the input, and the output's that it shares in place.
constexpr std::array planes{std::pair{Memory::input, Memory::output},
                            std::pair{Memory::input_imaginary, Memory::output_imaginary}};

const Pipeline& pipeline_of(Plan::State& plan, const Request& call) {
  return plan.pipeline(call.direction, call.placement, call.wanted);
}

/// Sums of so many products with scalars up to this size are about as large as their inputs.
double weight_size(std::size_t terms, const Extent& weights) {
  return std::sqrt(3 / static_cast<double>(terms * (weights.type.complex ? 2 : 1)));
}

void enqueue(Plan::State& plan, const Pipeline& pipeline, const Addresses& addresses) {
  const Plan::Settings settings{.hook_arguments = {}, .gives_events = false};
  plan.enqueue({pipeline, addresses}, settings, plan.engine().queue, {});
}

}  // namespace

Rig::Rig(Plan::State& untuned, const Request& call)
    : engine_(untuned.engine()),
      default_passes_(pipeline_of(untuned, call).schedule.passes.size()) {
  const Schedule& forward = untuned.pipeline(Direction::forward).schedule;
  const bool is_layer = std::holds_alternative<Butterfly>(untuned.problem());
  if (is_layer && call.direction == Direction::backward) {
    add_random(Memory::input, forward.output);
    add_random(Memory::activations, forward.input);
    add_result(Memory::output, forward.input);
    add_result(Memory::twiddle_gradient, forward.twiddle);
    add_result(Memory::bias_gradient, forward.bias);
  } else {
    const Schedule& schedule = pipeline_of(untuned, call).schedule;
    const Extent input = plane_of(schedule.input);
    const Extent output = plane_of(schedule.output);
    add_random(Memory::input, input);
    if (schedule.input.planar) add_random(Memory::input_imaginary, input);
    add_result(Memory::output, output, input.bytes());
    if (schedule.output.planar) add_result(Memory::output_imaginary, output, input.bytes());
  }
  add_random(Memory::twiddle, forward.twiddle, weight_size(2, forward.twiddle));
  add_random(Memory::bias, forward.bias);
  if (const auto* convolution = std::get_if<Convolution>(&untuned.problem())) {
    const Extent& extent = untuned.pipeline(Direction::inverse).schedule.input;
    const std::size_t terms = product(
        transformed_lengths(Fft{.shape = convolution->filter_shape, .axes = convolution->axes}));
    add_random(taps, extent, weight_size(terms, extent));
  }

  run_afresh(untuned, call);
  for (Result& result : results_) {
    read(result, result.expected);
    if (difference(result.expected, result.expected, result.extent) != 0)
      throw Unsupported("the result overflows on random data, so no candidate can be checked");
  }
}

std::function<void()> Rig::caller(Plan::State& plan, const Request& call) const {
  Addresses addresses = addresses_for(call);
  compute::buffer spectrum;
  if (std::holds_alternative<Convolution>(plan.problem())) {
    const Pipeline& preparation = plan.pipeline(Direction::inverse);
    spectrum = engine_.allocate("a filter", preparation.schedule.output.bytes());
    Addresses filter;
    filter[Memory::input] = addresses_[taps];
    filter[Memory::output] = addresses[Memory::spectrum] = {spectrum.get()};
    enqueue(plan, preparation, filter);
  }
  return [&plan, &pipeline = pipeline_of(plan, call), addresses, spectrum] {
    enqueue(plan, pipeline, addresses);
  };
}

bool Rig::agrees(Plan::State& plan, const Request& call) {
  run_afresh(plan, call);
  const Addresses addresses = addresses_for(call);
  const std::size_t passes = default_passes_ + pipeline_of(plan, call).schedule.passes.size();
  const bool checks_gaps = call.placement == Placement::out_of_place;
  return std::ranges::all_of(results_, [&](const Result& result) {
    if (addresses[result.memory].memory == nullptr) return true;
    read(result, actual_);
    return difference(actual_, result.expected, result.extent, checks_gaps) <=
           tolerance(plan.problem(), result.memory, passes);
  });
}

void Rig::finish() const { check("run a candidate", clFinish(engine_.queue)); }

void Rig::add_random(Memory memory, const Extent& extent, double largest) {
  if (extent.elements == 0) return;
  engine_.check_allocation("an array to tune with", extent.bytes());
  io::with_stored_type(extent.type.scalar, [&]<typename Stored>(Stored) {
    const double step = 2 * largest / std::minstd_rand::max();
    std::vector<Stored> scalars(extent.bytes() / sizeof(Stored));
    for (Stored& scalar : scalars)
      scalar = static_cast<Stored>(static_cast<double>(generator_()) * step - largest);
    buffers_.push_back(engine_.allocate("an array to tune with", extent.bytes(),
                                        CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, scalars.data()));
  });
  addresses_[memory] = {buffers_.back().get()};
}

void Rig::add_result(Memory memory, const Extent& extent, std::size_t least_bytes) {
  if (extent.elements == 0) return;
  buffers_.push_back(
      engine_.allocate("a result to tune with", std::max(extent.bytes(), least_bytes)));
  addresses_[memory] = {buffers_.back().get()};
  results_.push_back({memory, extent});
}

Addresses Rig::addresses_for(const Request& call) const {
  Addresses addresses = addresses_;
  if (call.placement == Placement::in_place) {
    for (const auto& [input, output] : planes) addresses[input] = addresses[output];
  }
  if (call.wanted == Wanted::weights) addresses[Memory::output] = {};
  if (call.wanted == Wanted::input)
    addresses[Memory::twiddle_gradient] = addresses[Memory::bias_gradient] = {};
  return addresses;
}

/// Nothing that an earlier call has left can pass for this one's results.
void Rig::run_afresh(Plan::State& plan, const Request& call) const {
  constexpr unsigned char poison = 0xff;  // Numbers made of it are NaNs in every type.
  Chain chain(engine_.queue, {}, false);
  for (const Result& result : results_)
    chain.fill<poison>("poison a result", addresses_[result.memory].memory, 0,
                       result.extent.bytes());
  for (const auto& [input, output] : planes) {
    if (call.placement == Placement::out_of_place || addresses_[input].memory == nullptr) continue;
    chain.enqueue("copy the input", clEnqueueCopyBuffer, addresses_[input].memory,
                  addresses_[output].memory, 0, 0,
                  plane_of(pipeline_of(plan, call).schedule.input).bytes());
  }
  caller(plan, call)();
  finish();
}

void Rig::read(const Result& result, std::vector<std::byte>& bytes) const {
  bytes.resize(result.extent.bytes());
  Chain(engine_.queue, {}, false)
      .enqueue("read a result", clEnqueueReadBuffer, addresses_[result.memory].memory, CL_TRUE, 0,
               bytes.size(), bytes.data());
}

}  // namespace papilio::detail
