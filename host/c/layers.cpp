#include "c/handles.hpp"

using namespace papilio;
using namespace papilio::c;

namespace {

Weights weights_of(const papilio_weights* weights) {
  const auto& [twiddle, bias] = required("weights", weights);
  return {to_cpp(twiddle), to_cpp(bias)};
}

Gradients gradients_of(const papilio_gradients* gradients) {
  const auto& [input, twiddle, bias] = required("gradients", gradients);
  return {to_cpp(input), to_cpp(twiddle), to_cpp(bias)};
}

}  // namespace

papilio_status papilio_plan_butterfly(const papilio_engine* engine,
                                      const papilio_butterfly* problem,
                                      const papilio_plan_options* options, papilio_plan** plan,
                                      papilio_error** error) {
  return produce("plan", plan, error,
                 [&] { return new_plan(engine, to_cpp(known("problem", problem)), options); });
}

papilio_status papilio_twiddle_shape(const papilio_butterfly* problem, size_t* shape,
                                     papilio_error** error) {
  return produce_sizes("shape", shape, error,
                       [&] { return twiddle_shape(to_cpp(known("problem", problem))); });
}

papilio_status papilio_butterfly_forward(const papilio_plan* plan, cl_command_queue queue,
                                         const papilio_weights* weights, papilio_buffer in,
                                         papilio_buffer out, const papilio_call* call,
                                         papilio_error** error) {
  return guarded_call(call, error, [&](WaitList wait, Scratch scratch) {
    return plan_for<Layer>(call, plan)
        .forward(queue, weights_of(weights), to_cpp(in), to_cpp(out), wait, scratch);
  });
}

papilio_status papilio_butterfly_forward_host(const papilio_plan* plan,
                                              const papilio_weights* weights, papilio_host_input in,
                                              papilio_host_output out, papilio_error** error) {
  return guarded(error, [&] {
    plan_of<Layer>(plan).forward(weights_of(weights), to_cpp("in", in), to_cpp("out", out));
  });
}

papilio_status papilio_butterfly_backward(const papilio_plan* plan, cl_command_queue queue,
                                          const papilio_weights* weights, papilio_buffer in,
                                          papilio_buffer grad_out,
                                          const papilio_gradients* gradients,
                                          const papilio_call* call, papilio_error** error) {
  return guarded_call(call, error, [&](WaitList wait, Scratch scratch) {
    return plan_for<Layer>(call, plan)
        .backward(queue, weights_of(weights), to_cpp(in), to_cpp(grad_out), gradients_of(gradients),
                  wait, scratch);
  });
}
