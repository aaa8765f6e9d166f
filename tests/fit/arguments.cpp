#include <cmath>
#include <limits>

#include "matrices.hpp"

namespace papilio::test {
namespace {

#define CHECK_REFUSAL(call, cause) \
  CHECK_THROWS_WITH_AS((void)(call), doctest::Contains(cause), InvalidArgument)

TEST_CASE("sizes and options are checked without the matrix") {
  CHECK_REFUSAL(check_fit(0, 4), "rows is 0");
  CHECK_REFUSAL(check_fit(4, 0), "columns is 0");
  CHECK_REFUSAL(check_fit(std::size_t{1} << 63, 4), "rows");
  CHECK_NOTHROW(check_fit(8192, 16384));
  CHECK_REFUSAL(check_fit(8193, 8193), "2^27");
  CHECK_REFUSAL(check_fit(4, 8, {.blocks = 0}), "blocks");
  CHECK_REFUSAL(check_fit(4, 8, {.width = 4}), "width");
  CHECK_REFUSAL(check_fit(4, 8, {.width = 12}), "width");
  CHECK_REFUSAL(check_fit(4, 8, {.tolerance = -1}), "tolerance");
  CHECK_REFUSAL(check_fit(4, 8, {.tolerance = NAN}), "tolerance");
  CHECK_REFUSAL(check_fit(4, 8, {.rate = -1}), "rate");
}

TEST_CASE("the matrix must be finite, of its stated size and of a type that is taken") {
  const Engine engine;
  std::vector<float> real(6, 1);
  CHECK_REFUSAL(fit(engine, real, 2, 4), "6 elements");
  CHECK_REFUSAL(fit(engine, std::vector<Float16>(6), 2, 3), "f32 or f64");
  CHECK_REFUSAL(fit(engine, {real, real}, 2, 3), "one array");
  real[5] = NAN;
  CHECK_REFUSAL(fit(engine, real, 2, 3), "row 1, column 2");

  Signal complex(6);
  CHECK_REFUSAL(fit(engine, complex, 2, 3, {.complex = false}), "cannot be real");
  complex[1].imag(std::numeric_limits<double>::infinity());
  CHECK_REFUSAL(fit(engine, complex, 2, 3), "row 0, column 1");
}

}  // namespace
}  // namespace papilio::test
