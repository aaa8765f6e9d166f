#include "plan/paley.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <papilio/error.hpp>
#include <papilio/problems.hpp>

#include <doctest/doctest.h>

namespace papilio::detail {
namespace {

bool is_hadamard(const std::vector<std::int8_t>& matrix, std::size_t order) {
  if (matrix.size() != order * order) return false;
  for (std::size_t a = 0; a < order; ++a) {
    const std::int8_t* const row = &matrix[a * order];
    for (std::size_t b = 0; b < a; ++b) {
      if (std::inner_product(row, row + order, &matrix[b * order], 0) != 0) return false;
    }
  }
  return std::ranges::all_of(matrix, [](std::int8_t entry) { return entry == 1 || entry == -1; });
}

TEST_CASE("every order up to 256 that Paley's constructions reach has orthogonal rows") {
  const std::set<std::size_t> unreached{92, 116, 156, 172, 184, 188, 232, 236};
  for (std::size_t order = 1; order <= 256; ++order) {
    CAPTURE(order);
    if ((order <= 2 || order % 4 == 0) && !unreached.contains(order)) {
      CHECK(is_hadamard(hadamard_matrix(order), order));
    } else {
      CHECK_THROWS_AS((void)hadamard_matrix(order), Unsupported);
    }
  }
  CHECK(is_hadamard(hadamard_matrix(344), 344));
}

TEST_CASE("the Hadamard matrix of a power of two is Sylvester's") {
  CHECK(hadamard_matrix(4) ==
        std::vector<std::int8_t>{1, 1, 1, 1, 1, -1, 1, -1, 1, 1, -1, -1, 1, -1, -1, 1});
}

TEST_CASE("a Hadamard matrix's order has limits") {
  CHECK_THROWS_AS((void)hadamard_matrix(0), InvalidArgument);
  CHECK_THROWS_WITH_AS((void)hadamard_matrix(8192), doctest::Contains("4096"), InvalidArgument);
}

TEST_CASE("the least outer order of a width") {
  CHECK(least_outer_order(1) == 1);
  CHECK(least_outer_order(4096) == 1);
  CHECK(least_outer_order(12) == 12);
  CHECK(least_outer_order(5120) == 20);
  CHECK(least_outer_order(13824) == 108);
  CHECK(least_outer_order(14336) == 28);
  for (const std::size_t size : {0, 3, 6, 92, 11008}) CHECK_FALSE(least_outer_order(size));
}

}  // namespace
}  // namespace papilio::detail
