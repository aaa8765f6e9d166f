#include "../factors/files.hpp"
#include "rig.hpp"

namespace papilio::test {
namespace {

using Doubles = std::vector<double>;

Doubles doubles(const double* first, std::size_t count) { return {first, first + count}; }

/// The matrix depends on nearly every setting, so it shows that they made the trip out and back.
void check_same(const papilio_factors* factors, const Factors& expected) {
  CHECK(doubles(factors->twiddle, factors->twiddle_count) == expected.twiddle);
  CHECK(doubles(factors->bias, factors->bias_count) == expected.bias);
  double* matrix = nullptr;
  std::size_t count = 0;
  succeed(papilio_to_dense, factors, &matrix, &count);
  CHECK(doubles(Owned(matrix), count) == to_dense(expected));
}

template <typename Function, typename... Arguments>
Owned<papilio_factors> factors_from(Function function, const Arguments&... arguments) {
  return make<papilio_factors>(function, arguments...);
}

TEST_CASE_FIXTURE(Sandbox, "every setting of a layer is initialised, saved and loaded") {
  const Sizes before{2, 0, 1};
  const Sizes after{4, 3, 0, 1, 2};
  for (const bool flag : {false, true}) {
    const papilio_butterfly fields{
        2,           3,    5,    2,    3,     4,    8,     PAPILIO_STRIDE_DECREASING,
        PAPILIO_F64, true, true, flag, !flag, flag, !flag, before.data(),
        after.data()};
    const Butterfly layer{2,           3,    5,     2,    Stride::decreasing,
                          Scalar::f64, true, true,  3,    4,
                          8,           flag, !flag, flag, !flag,
                          before,      after};
    const Factors expected = initialize(layer, Init::ortho, 7);
    const auto start = factors_from(papilio_initialize, &fields, PAPILIO_INIT_ORTHO, 7UL);
    check_same(start, expected);
    CHECK(start->layer.batch == 2);
    CHECK(start->layer.columns == 4);

    succeed(papilio_save_factors, "c", start);
    save_factors("cpp", expected);
    CHECK(read_text("c") == read_text("cpp"));
    check_same(factors_from(papilio_load_factors, "c", nullptr), expected);
  }
}

TEST_CASE("the constructors") {
  check_same(factors_from(papilio_fft_factors, 8UL, PAPILIO_INVERSE, PAPILIO_NORM_ORTHO,
                          PAPILIO_STRIDE_DECREASING),
             fft_factors(8, Direction::inverse, Norm::ortho, Stride::decreasing));
  check_same(factors_from(papilio_hadamard_factors, 8UL, 0, 0), hadamard_factors(8));
  const Doubles column{1, 2, 3, 4};
  check_same(factors_from(papilio_circulant_factors, column.data(), 4UL, false),
             circulant_factors(column));
  check_same(factors_from(papilio_circulant_factors, column.data(), 2UL, true),
             circulant_factors(std::vector<std::complex<double>>{{1, 2}, {3, 4}}));
  const Sizes order{2, 0, 1};
  check_same(factors_from(papilio_permutation_factors, order.data(), 3UL),
             permutation_factors(order));
}

TEST_CASE_FIXTURE(Sandbox, "a model's state is loaded with what it leaves unsaid") {
  write_state({{"fc.twiddle", "F32", {2, 1, 2, 2, 2, 2}, bytes_of(random_floats(32))},
               {"mlp.blkdiag1", "F32", {2, 3, 4}, bytes_of(random_floats(24, 2))},
               {"mlp.blkdiag2", "F32", {3, 5, 2}, bytes_of(random_floats(30, 3))}});
  const papilio_load_options options{PAPILIO_STRIDE_DECREASING, 2, 3, 2, 4, "fc"};
  check_same(factors_from(papilio_load_factors, "w", &options),
             load_factors("w", {Stride::decreasing, 2, 3, 2, 4, "fc"}));
  const papilio_load_options no_stride{.name = "fc"};
  papilio_factors* none = nullptr;
  CHECK(failure(papilio_load_factors, "w", &no_stride, &none).find("stride") != std::string::npos);

  const papilio_monarch_load_options sizes{7, 14, "mlp"};
  const auto monarch = make<papilio_monarch_factors>(papilio_load_monarch, "w", &sizes);
  const MonarchFactors expected = load_monarch("w", {7, 14, "mlp"});
  CHECK(doubles(monarch->first, monarch->first_count) == expected.first);
  CHECK(doubles(monarch->second, monarch->second_count) == expected.second);
  CHECK(monarch->layer.in_size == 7);
  CHECK(monarch->layer.out_size == 14);
  CHECK(monarch->layer.shapes.second.rows == 5);
}

TEST_CASE("a Monarch layer is initialised") {
  const papilio_monarch fields{.in_size = 16, .blocks = 2, .is_complex = true, .bias = true};
  const auto start = make<papilio_monarch_factors>(papilio_initialize_monarch, &fields, 7UL);
  const MonarchFactors expected =
      initialize_monarch({.in_size = 16, .blocks = 2, .complex = true, .bias = true}, 7);
  CHECK(doubles(start->first, start->first_count) == expected.first);
  CHECK(doubles(start->bias, start->bias_count) == expected.bias);
  papilio_monarch_shapes shapes{};
  succeed(papilio_monarch_weight_shapes, &start->layer, &shapes);
  CHECK(Sizes{shapes.first.blocks, shapes.first.rows, shapes.first.columns} == Sizes{2, 8, 8});
}

TEST_CASE_FIXTURE(Rig, "a fit reports its progress, and what a callback throws stays inside") {
  const Floats matrix = random_floats(64);
  std::size_t reports = 0;
  papilio_fit_options options{
      .blocks = 1,
      .weights = PAPILIO_FIT_REAL,
      .no_permutation = true,
      .steps = 20,
      .seed = 3,
      .progress = [](void* count, std::size_t, double) { ++*static_cast<std::size_t*>(count); },
      .context = &reports};
  const auto fit_in_c = [&] {
    return make<papilio_fit_result>(papilio_fit, engine, input(matrix), 8UL, 8UL, &options);
  };
  const auto result = fit_in_c();
  const Fit expected = fit(
      cpp, matrix, 8, 8, {.blocks = 1, .complex = false, .permute = false, .steps = 20, .seed = 3});
  check_same(&result->factors, expected.factors);
  CHECK(result->error == expected.error);
  CHECK(result->closed_form_error == expected.closed_form_error);
  CHECK(result->steps == 20);
  CHECK(reports > 0);

  struct Foreign {};
  options.progress = [](void*, std::size_t, double) { throw Foreign(); };
  papilio_fit_result* none = nullptr;
  CHECK(papilio_fit(engine, input(matrix), 8, 8, &options, &none, nullptr) == PAPILIO_FAILURE);
  options.no_descent = true;
  CHECK(fit_in_c()->steps == 0);
}

}  // namespace
}  // namespace papilio::test
