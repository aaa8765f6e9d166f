#include "files.hpp"
#include "io/array.hpp"

namespace papilio::test {
namespace {

Entry filled(const std::string& key, const std::vector<std::size_t>& shape, float value = 1) {
  return {key, "F32", shape, bytes_of(std::vector(io::product(shape), value))};
}

const Entry first = filled("blkdiag1", {2, 3, 4});
const Entry second = filled("blkdiag2", {3, 5, 2}, 2);

void check_uniform(const std::vector<double>& values, std::size_t count, double bound) {
  REQUIRE(values.size() == count);
  const auto [lowest, highest] = std::ranges::minmax(values);
  CHECK((lowest >= -bound && lowest < -0.98 * bound));
  CHECK((highest <= bound && highest > 0.98 * bound));
  const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  CHECK(3 * squares / (bound * bound) == doctest::Approx(count).epsilon(0.1));
}

TEST_CASE("a Monarch layer starts within the root of each tensor's last dimension") {
  const Monarch layer{.in_size = 1600, .out_size = 900, .bias = true};
  const MonarchFactors start = initialize_monarch(layer, 7);
  check_uniform(start.first, 4UL * 225 * 400, 1.0 / 20);
  check_uniform(start.second, 4UL * 225 * 225, 1.0 / 15);
  check_uniform(start.bias, 900, 1.0 / 30);
  CHECK(start == initialize_monarch(layer, 7));
  CHECK(start.first != initialize_monarch(layer, 8).first);

  const MonarchFactors complex = initialize_monarch({.in_size = 8, .complex = true});
  CHECK(complex.first.size() == 2 * 16);
  CHECK(complex.bias.empty());
}

TEST_CASE_FIXTURE(Sandbox, "a state of MonarchLinear gives its shapes, sizes and values") {
  const MonarchShapes shapes{{2, 3, 4}, {3, 5, 2}};
  write_state({second, first});
  CHECK(load_monarch("w") == MonarchFactors{{.in_size = 8, .out_size = 15, .shapes = shapes},
                                            std::vector(24, 1.0),
                                            std::vector(30, 2.0)});
  CHECK(load_monarch("w", {.in_size = 7, .out_size = 14}).layer ==
        Monarch{.in_size = 7, .out_size = 14, .shapes = shapes});

  write_state({filled("bias", {13}, 3), first, second});
  const MonarchFactors biased = load_monarch("w");
  CHECK(biased.layer == Monarch{.in_size = 8, .out_size = 13, .shapes = shapes, .bias = true});
  CHECK(biased.bias == std::vector(13, 3.0));
}

TEST_CASE_FIXTURE(Sandbox, "a Monarch layer of another type is read") {
  const auto load_as = [](const std::string& dtype, const std::string& data) {
    write_state({{"blkdiag1", dtype, {1, 1, 1}, data}, {"blkdiag2", dtype, {1, 1, 1}, data}});
    return load_monarch("w");
  };
  CHECK(load_as("BF16", bytes_of<std::uint16_t>({0xc000})).second == std::vector{-2.0});
  CHECK(load_as("F64", bytes_of<double>({0.1})).layer.scalar == Scalar::f64);
  const MonarchFactors complex = load_as("C64", bytes_of<float>({1, 2}));
  CHECK(complex.layer.complex);
  CHECK(complex.first == std::vector{1.0, 2.0});
}

TEST_CASE_FIXTURE(Sandbox, "a Monarch layer is found in a model") {
  std::vector model{filled("norm.bias", {9}), filled("fc1.blkdiag1", {1, 1, 1}, 5),
                    filled("fc1.blkdiag2", {1, 1, 1})};
  write_state(model);
  CHECK(load_monarch("w").first == std::vector{5.0});
  CHECK_FALSE(load_monarch("w").layer.bias);

  model.push_back(filled("fc10.blkdiag1", {1, 1, 1}, 6));
  model.push_back(filled("fc10.blkdiag2", {1, 1, 1}));
  write_state(model);
  CHECK(load_monarch("w", {.name = "fc1"}).first == std::vector{5.0});
  CHECK(load_monarch("w", {.name = "fc10."}).first == std::vector{6.0});
  CHECK_REFUSED(load_monarch("w"), R"("fc1", "fc10")");
  CHECK_REFUSED(load_monarch("w", {.name = "fc"}), R"("fc1", "fc10")");
}

TEST_CASE_FIXTURE(Sandbox, "a Monarch state that does not hold together is refused") {
  const auto load = [](const std::vector<Entry>& entries, const MonarchLoadOptions& options = {}) {
    write_state(entries);
    return load_monarch("w", options);
  };
  CHECK_REFUSED(load({second}), R"(w: it has no tensor "blkdiag1")");
  CHECK_REFUSED(load({first}), R"(no tensor "blkdiag2")");
  CHECK_REFUSED(load({first, second, filled("scale", {1})}), R"("scale")");
  CHECK_REFUSED(load({first, filled("blkdiag2", {3, 10})}), "(3, 10)");
  CHECK_REFUSED(load({first, filled("blkdiag2", {3, 5, 3})}), "takes 3 x 3");
  CHECK_REFUSED(load({filled("blkdiag1", {2, 0, 4}), second}), "first factor");
  CHECK_REFUSED(load({first, second, filled("bias", {16})}), "out_size is 16");
  CHECK_REFUSED(load({first, second, filled("bias", {13})}, {.out_size = 12}), "has 13 values");
  CHECK_REFUSED(load({first, second}, {.in_size = 9}), "in_size is 9");
  CHECK_REFUSED(load({first, second, {"bias", "C64", {1}, bytes_of<float>({1, 2})}}), "complex");
}

}  // namespace
}  // namespace papilio::test
