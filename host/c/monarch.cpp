#include "c/handles.hpp"

using namespace papilio;
using namespace papilio::c;

namespace {

template <typename To, typename From>
To convert_shapes(const From& shapes) {
  const auto& [first, second] = shapes;
  return {{first.blocks, first.rows, first.columns}, {second.blocks, second.rows, second.columns}};
}

Monarch monarch_of(const papilio_monarch& given) {
  Monarch layer{.in_size = given.in_size,
                .out_size = unless_zero(given.out_size),
                .blocks = unless_zero(given.blocks),
                .scalar = scalar_of("scalar", given.scalar),
                .complex = given.is_complex,
                .bias = given.bias};
  assign_unless_zero(layer.batch, given.batch);
  const auto shapes = convert_shapes<MonarchShapes>(given.shapes);
  if (shapes != MonarchShapes{}) layer.shapes = shapes;
  return layer;
}

papilio_monarch_factors view_of_factors(MonarchFactors& factors) {
  const Monarch& layer = factors.layer;
  return {.layer = {.batch = layer.batch,
                    .in_size = layer.in_size,
                    .out_size = layer.out_size.value_or(layer.in_size),
                    .blocks = layer.blocks.value_or(0),
                    .shapes = convert_shapes<papilio_monarch_shapes>(
                        layer.shapes.value_or(MonarchShapes{})),
                    .scalar = scalar_of.constant_of(layer.scalar),
                    .is_complex = layer.complex,
                    .bias = layer.bias,
                    .reserved = {}},
          .first = factors.first.data(),
          .first_count = factors.first.size(),
          .second = factors.second.data(),
          .second_count = factors.second.size(),
          .bias = factors.bias.data(),
          .bias_count = factors.bias.size(),
          .reserved = {}};
}

MonarchWeights weights_of(const papilio_monarch_weights* weights) {
  const auto& [first, second, bias] = required("weights", weights);
  return {to_cpp(first), to_cpp(second), to_cpp(bias)};
}

MonarchGradients gradients_of(const papilio_monarch_gradients* gradients) {
  const auto& [input, first, second, bias] = required("gradients", gradients);
  return {to_cpp(input), to_cpp(first), to_cpp(second), to_cpp(bias)};
}

}  // namespace

papilio_status papilio_plan_monarch(const papilio_engine* engine, const papilio_monarch* problem,
                                    papilio_plan** plan, papilio_error** error) {
  return produce("plan", plan, error, [&] {
    return new papilio_plan{engine_of(engine).plan(monarch_of(known("problem", problem)))};
  });
}

papilio_status papilio_monarch_weight_shapes(const papilio_monarch* problem,
                                             papilio_monarch_shapes* shapes,
                                             papilio_error** error) {
  return produce("shapes", shapes, error, [&] {
    return convert_shapes<papilio_monarch_shapes>(
        monarch_shapes(monarch_of(known("problem", problem))));
  });
}

papilio_status papilio_monarch_forward(const papilio_plan* plan, cl_command_queue queue,
                                       const papilio_monarch_weights* weights, papilio_buffer in,
                                       papilio_buffer out, const papilio_call* call,
                                       papilio_error** error) {
  return guarded_call(call, error, [&](WaitList wait, Scratch scratch) {
    return plan_for<MonarchLayer>(call, plan)
        .forward(queue, weights_of(weights), to_cpp(in), to_cpp(out), wait, scratch);
  });
}

papilio_status papilio_monarch_forward_host(const papilio_plan* plan,
                                            const papilio_monarch_weights* weights,
                                            papilio_host_input in, papilio_host_output out,
                                            papilio_error** error) {
  return guarded(error, [&] {
    plan_of<MonarchLayer>(plan).forward(weights_of(weights), to_cpp("in", in), to_cpp("out", out));
  });
}

papilio_status papilio_monarch_backward(const papilio_plan* plan, cl_command_queue queue,
                                        const papilio_monarch_weights* weights, papilio_buffer in,
                                        papilio_buffer grad_out,
                                        const papilio_monarch_gradients* gradients,
                                        const papilio_call* call, papilio_error** error) {
  return guarded_call(call, error, [&](WaitList wait, Scratch scratch) {
    return plan_for<MonarchLayer>(call, plan)
        .backward(queue, weights_of(weights), to_cpp(in), to_cpp(grad_out), gradients_of(gradients),
                  wait, scratch);
  });
}

papilio_status papilio_initialize_monarch(const papilio_monarch* layer, uint64_t seed,
                                          papilio_monarch_factors** factors,
                                          papilio_error** error) {
  return produce("factors", factors, error, [&] {
    return give_view(initialize_monarch(monarch_of(known("layer", layer)), seed), view_of_factors);
  });
}

papilio_status papilio_load_monarch(const char* path, const papilio_monarch_load_options* options,
                                    papilio_monarch_factors** factors, papilio_error** error) {
  return produce("factors", factors, error, [&] {
    const papilio_monarch_load_options& given = known_or_zeros("options", options);
    const MonarchLoadOptions load{.in_size = unless_zero(given.in_size),
                                  .out_size = unless_zero(given.out_size),
                                  .name = text(given.name)};
    return give_view(load_monarch(&required("path", path), load), view_of_factors);
  });
}
