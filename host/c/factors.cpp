#include "c/handles.hpp"

using namespace papilio;
using namespace papilio::c;

namespace {

constexpr auto init_of =
    choices<Init>(Init::randn, Init::ortho, Init::identity, Init::fft_no_br, Init::ifft_no_br);
constexpr auto complexity_of = choices<std::optional<bool>>(std::nullopt, false, true);

Factors factors_of(const papilio_factors* factors) {
  const papilio_factors& given = known("factors", factors);
  return {to_cpp(known("factors.layer", &given.layer)),
          list("factors.twiddle", given.twiddle, given.twiddle_count),
          list("factors.bias", given.bias, given.bias_count)};
}

papilio_factors view_of_factors(Factors& factors) {
  return {.layer = view_of(factors.layer),
          .twiddle = factors.twiddle.data(),
          .twiddle_count = factors.twiddle.size(),
          .bias = factors.bias.data(),
          .bias_count = factors.bias.size(),
          .reserved = {}};
}

template <typename Make>
papilio_status produce_factors(papilio_factors** factors, papilio_error** error, const Make& make) {
  return produce("factors", factors, error, [&] { return give_view(make(), view_of_factors); });
}

FitOptions options_of(const papilio_fit_options& given) {
  FitOptions options{.blocks = unless_zero(given.blocks),
                     .width = unless_zero(given.width),
                     .complex = complexity_of("weights", given.weights),
                     .stride = stride_of("stride", given.stride),
                     .permute = !given.no_permutation,
                     .seed = given.seed};
  assign_unless_zero(options.tolerance, given.tolerance);
  assign_unless_zero(options.steps, given.steps);
  assign_unless_zero(options.rate, given.rate);
  if (given.no_descent) options.steps = 0;
  if (given.progress != nullptr) options.progress = std::bind_front(given.progress, given.context);
  return options;
}

papilio_fit_result view_of_fit(Fit& fit) {
  return {view_of_factors(fit.factors), fit.error, fit.closed_form_error, fit.steps, {}};
}

}  // namespace

papilio_status papilio_initialize(const papilio_butterfly* layer, papilio_init init, uint64_t seed,
                                  papilio_factors** factors, papilio_error** error) {
  return produce_factors(factors, error, [&] {
    return initialize(to_cpp(known("layer", layer)), init_of("init", init), seed);
  });
}

papilio_status papilio_fft_factors(size_t size, papilio_direction direction, papilio_norm norm,
                                   papilio_stride stride, papilio_factors** factors,
                                   papilio_error** error) {
  return produce_factors(factors, error, [&] {
    return fft_factors(size, direction_of("direction", direction), norm_of("norm", norm),
                       stride_or_default(stride));
  });
}

papilio_status papilio_hadamard_factors(size_t size, papilio_norm norm, papilio_stride stride,
                                        papilio_factors** factors, papilio_error** error) {
  return produce_factors(factors, error, [&] {
    return hadamard_factors(size, norm_of("norm", norm), stride_or_default(stride));
  });
}

papilio_status papilio_circulant_factors(const double* column, size_t size, bool is_complex,
                                         papilio_factors** factors, papilio_error** error) {
  return produce_factors(factors, error, [&] {
    const auto* const pairs = reinterpret_cast<const std::complex<double>*>(column);
    return is_complex ? circulant_factors(items("column", pairs, size))
                      : circulant_factors(items("column", column, size));
  });
}

papilio_status papilio_permutation_factors(const size_t* permutation, size_t size,
                                           papilio_factors** factors, papilio_error** error) {
  return produce_factors(
      factors, error, [&] { return permutation_factors(items("permutation", permutation, size)); });
}

papilio_status papilio_to_dense(const papilio_factors* factors, double** matrix, size_t* count,
                                papilio_error** error) {
  return produce("matrix", matrix, error, [&] {
    size_t& scalars = required("count", count);
    const std::vector<double> dense = to_dense(factors_of(factors));
    auto* const given = give_array<double>(dense);
    scalars = dense.size();
    return given;
  });
}

papilio_status papilio_save_factors(const char* path, const papilio_factors* factors,
                                    papilio_error** error) {
  return guarded(error, [&] { save_factors(&required("path", path), factors_of(factors)); });
}

papilio_status papilio_load_factors(const char* path, const papilio_load_options* options,
                                    papilio_factors** factors, papilio_error** error) {
  return produce_factors(factors, error, [&] {
    const papilio_load_options& given = known_or_zeros("options", options);
    return load_factors(&required("path", path), {.stride = stride_of("stride", given.stride),
                                                  .in_size = unless_zero(given.in_size),
                                                  .out_size = unless_zero(given.out_size),
                                                  .groups = unless_zero(given.groups),
                                                  .width = unless_zero(given.width),
                                                  .name = text(given.name)});
  });
}

papilio_status papilio_fit(const papilio_engine* engine, papilio_host_input matrix, size_t rows,
                           size_t columns, const papilio_fit_options* options,
                           papilio_fit_result** result, papilio_error** error) {
  return produce("result", result, error, [&] {
    return give_view(fit(engine_of(engine), to_cpp("matrix", matrix), rows, columns,
                         options_of(known_or_zeros("options", options))),
                     view_of_fit);
  });
}
