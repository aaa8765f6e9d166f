#include <papilio/convolution.hpp>

#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "runtime/plan_state.hpp"
#include "runtime/region.hpp"
#include "runtime/staging.hpp"

namespace papilio {

/// A chunk has a plan of its own, and perhaps only some of the channels, so its spectrum is made
/// from the taps. They are kept where they came from.
struct PAPILIO_LOCAL Filter::State {
  boost::compute::context context;
  detail::Sizes layout;
  boost::compute::buffer spectrum{};  ///< Null if the device has no room for it.
  Event ready{};
  std::vector<std::byte> host_taps{};
  boost::compute::buffer device_taps{};  ///< Only if the plan cannot take host data whole.
};

namespace {

using detail::Chunk;
using detail::Sizes;

/// The planner's other direction takes taps to their spectrum.
constexpr Direction preparation = Direction::inverse;

void check_filter(const Filter::State& filter, Plan::State& plan) {
  if (filter.context.get() != plan.engine().context.get()) {
    throw InvalidArgument("filter belongs to another context: prepare it with this plan");
  }
  if (filter.layout != plan.pipeline(Direction::forward).schedule.spectrum_layout) {
    throw InvalidArgument("filter was prepared for another convolution: prepare it with this plan");
  }
}

Filter::State prepare_buffer(Plan::State& plan, cl_command_queue queue, Buffer taps, WaitList wait,
                             bool keeps_taps) {
  const Engine::State& engine = plan.engine();
  detail::check_queue(queue, engine);
  detail::Call call{plan.pipeline(preparation)};
  const detail::Schedule& schedule = call.pipeline.schedule;
  const detail::BufferArgument source("taps", taps, schedule.input, engine.context);
  source.require_readable();

  Filter::State filter{engine.context, schedule.spectrum_layout,
                       engine.allocate("a filter", schedule.output.bytes())};
  Event copied;
  if (keeps_taps) {
    filter.device_taps = engine.allocate("taps", schedule.input.bytes());
    detail::Chain chain(queue, wait);
    chain.enqueue("copy the taps", clEnqueueCopyBuffer, taps.memory, filter.device_taps.get(),
                  source.address().first_byte, 0, schedule.input.bytes());
    copied = std::move(chain).close();
  }
  call.addresses[detail::Memory::input] = source.address();
  call.addresses[detail::Memory::output] = {filter.spectrum.get()};
  filter.ready = plan.enqueue(call, {}, queue, wait, copied);
  // Another queue may wait for these commands only once they have been flushed.
  detail::check("flush the queue", clFlush(queue));
  return filter;
}

Filter::State prepare_bytes(Plan::State& plan, std::span<const std::byte> taps) {
  const Engine::State& engine = plan.engine();
  const auto copy =
      engine.allocate("taps", taps.size(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, taps.data());
  return prepare_buffer(plan, engine.queue, copy.get(), {}, false);
}

Event run(Plan::State& plan, const Plan::Settings& settings, cl_command_queue queue,
          const Filter::State& filter, Buffer in, Buffer out, WaitList wait = {},
          Scratch scratch = {}) {
  detail::Call call = plan.accept(Direction::forward, queue, in, out, scratch);
  check_filter(filter, plan);
  if (filter.spectrum.get() == nullptr) {
    throw Unsupported("filter is too large for the device: it serves only calls on host data");
  }
  call.addresses[detail::Memory::spectrum] = {filter.spectrum.get()};
  return plan.enqueue(call, settings, queue, wait, filter.ready);
}

/// The filters of one call's chunks. The last is kept for each size of chunk, and serves for as
/// long as the chunks have the same channels.
class ChunkFilters {
 public:
  ChunkFilters(Plan::State& plan, const Filter::State& filter)
      : plan_(plan), filter_(filter), taps_(filter.host_taps) {}

  Filter::State of(const Chunk& chunk) {
    const auto& problem = std::get<Convolution>(plan_.problem());
    const detail::Batch& batch = plan_.workload(Direction::forward).batch;
    Chunk channels = chunk;
    for (std::size_t i = 0; i < batch.axes.size(); ++i) {
      if (problem.filter_shape[batch.axes[i]] > 1) continue;
      channels.first[i] = 0;
      channels.lengths[i] = 1;
    }
    const std::scoped_lock lock(mutex_);
    const auto found = last_.find(chunk.lengths);
    if (found != last_.end() && found->second.first == channels.first) return found->second.second;

    const detail::Region region(batch, detail::dense_array(problem.filter_shape), channels,
                                ElementType{problem.scalar, problem.complex}.bytes());
    std::vector<std::byte> some(region.bytes());
    region.gather(taps().data(), 0, some);
    Filter::State made = prepare_bytes(plan_.part(chunk.lengths, Direction::forward), some);
    last_[chunk.lengths] = {channels.first, made};
    return made;
  }

 private:
  std::span<const std::byte> taps() {
    if (!taps_.empty()) return taps_;
    if (filter_.device_taps.get() == nullptr) {
      throw InvalidArgument(
          "filter was prepared for a batch that fits the device: prepare it with this plan");
    }
    fetched_.resize(plan_.pipeline(preparation).schedule.input.bytes());
    detail::Chain(plan_.engine().queue, {filter_.ready})
        .enqueue("read the taps", clEnqueueReadBuffer, filter_.device_taps.get(), CL_TRUE, 0,
                 fetched_.size(), fetched_.data());
    return taps_ = fetched_;
  }

  Plan::State& plan_;
  const Filter::State& filter_;
  std::span<const std::byte> taps_;
  std::vector<std::byte> fetched_;
  std::mutex mutex_;
  std::map<Sizes, std::pair<Sizes, Filter::State>> last_;
};

}  // namespace

Event Filter::ready() const { return state_->ready; }

Filter Convolver::prepare(Queue queue, Buffer taps, WaitList wait) const {
  const bool streams = !state().workload(Direction::forward).fits(state().engine().device);
  return Filter(
      std::make_shared<const Filter::State>(prepare_buffer(state(), queue, taps, wait, streams)));
}

Filter Convolver::prepare(HostInput taps) const {
  const Engine::State& engine = state().engine();
  const detail::Schedule& schedule = state().pipeline(preparation).schedule;
  detail::check_host_array("taps", taps, schedule.input);
  const detail::Workload spectrum{{}, schedule.input, schedule.output, {{schedule.scratch_bytes}}};
  Filter::State filter{engine.context, schedule.spectrum_layout};
  if (spectrum.fits(engine.device)) {
    filter = prepare_bytes(state(), taps.bytes);
    filter.ready.wait();
  } else {
    state().division(Direction::forward);  // It refuses a filter that no chunk could take either.
  }
  filter.host_taps.assign(taps.bytes.begin(), taps.bytes.end());
  return Filter(std::make_shared<const Filter::State>(std::move(filter)));
}

std::size_t Convolver::scratch_bytes(Placement placement) const {
  return state().pipeline(Direction::forward, placement).schedule.scratch_bytes;
}

Event Convolver::forward(Queue queue, const Filter& filter, Buffer in, Buffer out, WaitList wait,
                         Scratch scratch) const {
  return run(state(), settings(), queue, *filter.state_, in, out, wait, scratch);
}

void Convolver::forward(const Filter& filter, HostInput in, HostOutput out) const {
  State& plan = state();
  const Filter::State& prepared = *filter.state_;
  check_filter(prepared, plan);
  cl_command_queue queue = plan.engine().queue;
  ChunkFilters filters(plan, prepared);
  detail::HostWork work{[&](Buffer source, Buffer target) {
                          return run(plan, {settings().hook_arguments}, queue, prepared, source,
                                     target);
                        },
                        [&](const Chunk& chunk, Buffer source, Buffer target) {
                          return run(plan.part(chunk.lengths, Direction::forward),
                                     plan.settings_for(chunk, Direction::forward, settings()),
                                     queue, filters.of(chunk), source, target);
                        }};
  const detail::Division& division = plan.division(Direction::forward);
  if (division.fits && prepared.host_taps.empty()) work.chunk = nullptr;
  run_on_host_arrays(plan.engine(), division, in, out, work);
}

}  // namespace papilio
