#include "c/handles.hpp"

using namespace papilio;
using namespace papilio::c;

namespace {

Rfft rfft_of(const papilio_fourier* problem) {
  const Fourier given = to_cpp(known("problem", problem));
  if (!std::holds_alternative<Rfft>(given)) throw InvalidArgument("kind must be PAPILIO_RFFT");
  return std::get<Rfft>(given);
}

}  // namespace

papilio_status papilio_plan_fourier(const papilio_engine* engine, const papilio_fourier* problem,
                                    const papilio_plan_options* options, papilio_plan** plan,
                                    papilio_error** error) {
  return produce("plan", plan, error, [&] {
    return std::visit([&](const auto& kind) { return new_plan(engine, kind, options); },
                      to_cpp(known("problem", problem)));
  });
}

papilio_status papilio_spectrum_shape(const papilio_fourier* problem, size_t* shape,
                                      papilio_error** error) {
  return produce_sizes("shape", shape, error, [&] { return spectrum_shape(rfft_of(problem)); });
}

papilio_status papilio_padded_strides(const papilio_fourier* problem, size_t* strides,
                                      papilio_error** error) {
  return produce_sizes("strides", strides, error, [&] { return padded_strides(rfft_of(problem)); });
}

papilio_status papilio_plan_hadamard(const papilio_engine* engine, const papilio_hadamard* problem,
                                     const papilio_plan_options* options, papilio_plan** plan,
                                     papilio_error** error) {
  return produce("plan", plan, error,
                 [&] { return new_plan(engine, to_cpp(known("problem", problem)), options); });
}

papilio_status papilio_hadamard_matrix(size_t order, int8_t** matrix, papilio_error** error) {
  return produce("matrix", matrix, error,
                 [&] { return give_array<int8_t>(hadamard_matrix(order)); });
}

papilio_status papilio_forward(const papilio_plan* plan, cl_command_queue queue, papilio_buffer in,
                               papilio_buffer out, const papilio_call* call,
                               papilio_error** error) {
  return guarded_call(call, error, [&](WaitList wait, Scratch scratch) {
    return plan_for<Transform>(call, plan).forward(queue, to_cpp(in), to_cpp(out), wait, scratch);
  });
}

papilio_status papilio_inverse(const papilio_plan* plan, cl_command_queue queue, papilio_buffer in,
                               papilio_buffer out, const papilio_call* call,
                               papilio_error** error) {
  return guarded_call(call, error, [&](WaitList wait, Scratch scratch) {
    return plan_for<Transform>(call, plan).inverse(queue, to_cpp(in), to_cpp(out), wait, scratch);
  });
}

papilio_status papilio_forward_host(const papilio_plan* plan, papilio_host_input in,
                                    papilio_host_output out, papilio_error** error) {
  return guarded(error,
                 [&] { plan_of<Transform>(plan).forward(to_cpp("in", in), to_cpp("out", out)); });
}

papilio_status papilio_inverse_host(const papilio_plan* plan, papilio_host_input in,
                                    papilio_host_output out, papilio_error** error) {
  return guarded(error,
                 [&] { plan_of<Transform>(plan).inverse(to_cpp("in", in), to_cpp("out", out)); });
}
