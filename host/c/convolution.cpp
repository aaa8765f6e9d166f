#include "c/handles.hpp"

using namespace papilio;
using namespace papilio::c;

struct papilio_filter {
  Filter filter;
};

namespace {

constexpr auto mode_of =
    choices<Mode>(Mode::full, Mode::same, Mode::valid, Mode::causal, Mode::circular);

Convolution convolution_of(const papilio_convolution* problem) {
  const papilio_convolution& given = known("problem", problem);
  auto convolution = problem_over_axes<Convolution>(given);
  convolution.filter_shape = list("filter_shape", given.filter_shape, given.rank);
  convolution.mode = mode_of("mode", given.mode);
  convolution.correlate = given.correlate;
  convolution.complex = given.is_complex;
  return convolution;
}

const Filter& filter_of(const papilio_filter* filter) { return required("filter", filter).filter; }

}  // namespace

papilio_status papilio_plan_convolution(const papilio_engine* engine,
                                        const papilio_convolution* problem,
                                        const papilio_plan_options* options, papilio_plan** plan,
                                        papilio_error** error) {
  return produce("plan", plan, error,
                 [&] { return new_plan(engine, convolution_of(problem), options); });
}

papilio_status papilio_convolution_shape(const papilio_convolution* problem, size_t* shape,
                                         papilio_error** error) {
  return produce_sizes("shape", shape, error,
                       [&] { return output_shape(convolution_of(problem)); });
}

papilio_status papilio_filter_create(const papilio_plan* plan, cl_command_queue queue,
                                     papilio_buffer taps, const papilio_call* call,
                                     papilio_filter** filter, papilio_error** error) {
  return produce("filter", filter, error, [&] {
    papilio_filter* made = nullptr;
    enqueue_call(call, [&](WaitList wait, Scratch) {
      made = new papilio_filter{plan_of<Convolver>(plan).prepare(queue, to_cpp(taps), wait)};
      return made->filter.ready();
    });
    return made;
  });
}

papilio_status papilio_filter_from_host(const papilio_plan* plan, papilio_host_input taps,
                                        papilio_filter** filter, papilio_error** error) {
  return produce("filter", filter, error, [&] {
    return new papilio_filter{plan_of<Convolver>(plan).prepare(to_cpp("taps", taps))};
  });
}

void papilio_filter_destroy(papilio_filter* filter) { delete filter; }

papilio_status papilio_convolve(const papilio_plan* plan, cl_command_queue queue,
                                const papilio_filter* filter, papilio_buffer in, papilio_buffer out,
                                const papilio_call* call, papilio_error** error) {
  return guarded_call(call, error, [&](WaitList wait, Scratch scratch) {
    return plan_for<Convolver>(call, plan)
        .forward(queue, filter_of(filter), to_cpp(in), to_cpp(out), wait, scratch);
  });
}

papilio_status papilio_convolve_host(const papilio_plan* plan, const papilio_filter* filter,
                                     papilio_host_input in, papilio_host_output out,
                                     papilio_error** error) {
  return guarded(error, [&] {
    plan_of<Convolver>(plan).forward(filter_of(filter), to_cpp("in", in), to_cpp("out", out));
  });
}
