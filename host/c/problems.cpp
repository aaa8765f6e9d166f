#include "c/problems.hpp"

namespace papilio::c {
namespace {

constexpr auto write_back_of =
    choices<std::optional<WriteBack>>(std::nullopt, WriteBack::direct, WriteBack::striped,
                                      WriteBack::vectorised, WriteBack::transposed);

template <typename Problem>
Fourier fourier(const papilio_fourier& given) {
  auto problem = problem_over_axes<Problem>(given);
  problem.norm = norm_of("norm", given.norm);
  assign_unless_zero(problem.scale, given.scale);
  const auto storage = [&](const papilio_storage& array) {
    return Storage{list_or_none("strides", array.strides, given.rank), array.planar};
  };
  problem.input = storage(given.input);
  problem.output = storage(given.output);

  if constexpr (requires { problem.type; }) {
    assign_unless_zero(problem.type, given.type);
  } else if (given.type != 0) {
    throw InvalidArgument("type is set, but kind is neither PAPILIO_DCT nor PAPILIO_DST");
  }
  if constexpr (requires { problem.real_input; }) {
    problem.real_input = given.real_input;
  } else if (given.real_input) {
    throw InvalidArgument("real_input is set, but kind is not PAPILIO_FFT");
  }
  return problem;
}

Hook hook(std::string_view name, const papilio_hook& given) {
  Hook converted{text(given.source), text(given.function), {}, given.period};
  const std::string field = fmt::format("hooks.{}.parameters", name);
  for (const char* type : items(field, given.parameters, given.parameter_count)) {
    converted.parameters.push_back(text(type));
  }
  return converted;
}

const std::size_t* first_or_null(const std::vector<std::size_t>& permutation) {
  return permutation.empty() ? nullptr : permutation.data();
}

}  // namespace

Fourier to_cpp(const papilio_fourier& given) {
  constexpr auto converter_of = choices<Fourier (*)(const papilio_fourier&)>(
      fourier<Fft>, fourier<Rfft>, fourier<Dct>, fourier<Dst>);
  return converter_of("kind", given.kind)(given);
}

Hadamard to_cpp(const papilio_hadamard& given) {
  Hadamard problem{.size = given.size,
                   .scalar = scalar_of("scalar", given.scalar),
                   .norm = norm_of("norm", given.norm),
                   .group = unless_zero(given.group),
                   .signs = counted_list("signs", given.signs, given.sign_count),
                   .outer = counted_list("outer", given.outer, given.outer_count)};
  assign_unless_zero(problem.batch, given.batch);
  assign_unless_zero(problem.scale, given.scale);
  return problem;
}

Butterfly to_cpp(const papilio_butterfly& given) {
  Butterfly layer{.in_size = given.in_size,
                  .out_size = unless_zero(given.out_size),
                  .stride = stride_or_default(given.stride),
                  .scalar = scalar_of("scalar", given.scalar),
                  .complex = given.is_complex,
                  .bias = given.bias,
                  .width = unless_zero(given.width),
                  .transpose = given.transpose,
                  .conjugate = given.conjugate,
                  .real_input = given.real_input,
                  .real_output = given.real_output};
  assign_unless_zero(layer.batch, given.batch);
  assign_unless_zero(layer.blocks, given.blocks);
  assign_unless_zero(layer.groups, given.groups);
  assign_unless_zero(layer.columns, given.columns);
  layer.input_permutation =
      list_or_none("input_permutation", given.input_permutation, layer.in_size);
  layer.output_permutation = list_or_none("output_permutation", given.output_permutation,
                                          layer.out_size.value_or(layer.in_size));
  return layer;
}

papilio_butterfly view_of(const Butterfly& layer) {
  return {.batch = layer.batch,
          .in_size = layer.in_size,
          .out_size = layer.out_size.value_or(layer.in_size),
          .blocks = layer.blocks,
          .groups = layer.groups,
          .columns = layer.columns,
          .width = layer.width.value_or(0),
          .stride = stride_of.constant_of(layer.stride),
          .scalar = scalar_of.constant_of(layer.scalar),
          .is_complex = layer.complex,
          .bias = layer.bias,
          .transpose = layer.transpose,
          .conjugate = layer.conjugate,
          .real_input = layer.real_input,
          .real_output = layer.real_output,
          .input_permutation = first_or_null(layer.input_permutation),
          .output_permutation = first_or_null(layer.output_permutation),
          .reserved = {}};
}

DeviceLimits to_cpp(const papilio_limits& given) {
  DeviceLimits limits{.vector_bytes = given.vector_bytes,
                      .fp64 = given.fp64,
                      .registers = given.registers,
                      .ptx = given.ptx,
                      .shared_cache_bytes = given.shared_cache_bytes,
                      .cpu_cache_bytes = given.cpu_cache_bytes};
  assign_unless_zero(limits.local_bytes, given.local_bytes);
  assign_unless_zero(limits.max_group_size, given.max_group_size);
  assign_unless_zero(limits.compute_units, given.compute_units);
  assign_unless_zero(limits.max_allocation_bytes, given.max_allocation_bytes);
  return limits;
}

papilio_limits view_of(const DeviceLimits& limits) {
  return {.local_bytes = limits.local_bytes,
          .max_group_size = limits.max_group_size,
          .compute_units = limits.compute_units,
          .max_allocation_bytes = limits.max_allocation_bytes,
          .vector_bytes = limits.vector_bytes,
          .registers = limits.registers,
          .ptx = limits.ptx,
          .shared_cache_bytes = limits.shared_cache_bytes,
          .cpu_cache_bytes = limits.cpu_cache_bytes,
          .fp64 = limits.fp64,
          .reserved = {}};
}

Tuning to_cpp(const papilio_tuning& given) {
  known("tuning", &given);
  return {.max_radix = unless_zero(given.max_radix),
          .values_per_item = unless_zero(given.values_per_item),
          .lanes = unless_zero(given.lanes),
          .tile_bytes = unless_zero(given.tile_bytes),
          .write_back = write_back_of("tuning.write_back", given.write_back),
          .first_pass = unless_zero(given.first_pass),
          .max_tile_bytes = unless_zero(given.max_tile_bytes),
          .group_size = unless_zero(given.group_size),
          .register_limit = unless_zero(given.register_limit),
          .lag_bytes = given.separate_launches ? 0 : unless_zero(given.lag_bytes)};
}

papilio_tuning view_of(const Tuning& tuning) {
  return {.max_radix = tuning.max_radix.value_or(0),
          .values_per_item = tuning.values_per_item.value_or(0),
          .lanes = tuning.lanes.value_or(0),
          .tile_bytes = tuning.tile_bytes.value_or(0),
          .first_pass = tuning.first_pass.value_or(0),
          .max_tile_bytes = tuning.max_tile_bytes.value_or(0),
          .group_size = tuning.group_size.value_or(0),
          .register_limit = tuning.register_limit.value_or(0),
          .lag_bytes = tuning.lag_bytes.value_or(0),
          .separate_launches = tuning.lag_bytes == 0U,
          .write_back = write_back_of.constant_of(tuning.write_back),
          .reserved = {}};
}

Hooks to_cpp(const papilio_hooks& given) {
  return {.load = hook("load", given.load),
          .store = hook("store", given.store),
          .stores_real = given.stores_real,
          .direction = direction_of("hooks.direction", given.direction)};
}

}  // namespace papilio::c
