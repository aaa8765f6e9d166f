#include "matrices.hpp"

namespace papilio::test {
namespace {

/// What the host reference makes of each unit vector, given to every group as a column.
Numbers images_of_unit_vectors(const Factors& factors) {
  Butterfly layer = factors.layer;
  layer.columns = layer.in_size;
  const Numbers units = matrix_of(layer.groups * layer.in_size, layer.in_size,
                                  [&](auto r, auto c) { return r % layer.in_size == c; });
  return reference::butterfly<long double>({layer, numbers(factors.twiddle, layer.complex)}, units);
}

TEST_CASE("to_dense honours every setting") {
  constexpr Stride down = Stride::decreasing;
  for (const Butterfly& layer : std::initializer_list<Butterfly>{
           {.in_size = 2},
           {.in_size = 3, .out_size = 9, .stride = down},
           {.in_size = 64},
           {.in_size = 64, .stride = down, .complex = true},
           {.in_size = 20, .out_size = 70, .blocks = 2, .complex = true},
           {.in_size = 50, .out_size = 7, .blocks = 3, .stride = down},
           {.in_size = 30, .out_size = 40, .groups = 3},
           {.in_size = 5, .out_size = 33, .width = 32},
           {.in_size = 31, .out_size = 45, .blocks = 2, .transpose = true},
           {.in_size = 32, .complex = true, .transpose = true, .conjugate = true},
           {.in_size = 9, .complex = true, .real_input = true},
           {.in_size = 10, .complex = true, .real_input = true, .real_output = true},
           {.in_size = 13,
           .out_size = 21,
           .groups = 2,
           .input_permutation = shuffled(13),
           .output_permutation = shuffled(21)},
       }) {
    CAPTURE(layer.in_size);
    const Factors factors = initialize(layer);
    check_close(numbers(to_dense(factors), layer.complex && !layer.real_output),
                images_of_unit_vectors(factors));
  }
}

TEST_CASE("to_dense refuses parameters that do not fit their settings, and huge results") {
  CHECK_REFUSED(to_dense({{.in_size = 2}, {1, 2, 3}}), "twiddle holds 3");
  CHECK_REFUSED(to_dense({{.in_size = 2, .bias = true}, {1, 2, 3, 4}}), "bias holds 0");
  CHECK_REFUSED(to_dense({{.in_size = 2, .output_permutation = {1, 2}}, {1, 2, 3, 4}}),
                "output_permutation");
  CHECK_REFUSED(to_dense(hadamard_factors(1 << 16)), "too large");
}

}  // namespace
}  // namespace papilio::test
