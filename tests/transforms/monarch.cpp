#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include <clblast.h>

#include "support/checks.hpp"
#include "support/devices.hpp"

// Each type of element costs a build of CLBlast's program, so the quick suite keeps to two.

namespace papilio::test {
namespace {

bool has_step(const MonarchLayer& layer, Direction direction, std::string_view words) {
  return contains(layer.explain(direction), words);
}

/// From this cube on, CLBlast's batched product gives wrong f32 results at an offset.
std::size_t faulty_side(const Engine& engine) {
  std::unordered_map<std::string, std::size_t> tuning;
  clblast::RetrieveParameters(engine.device().id, "GemmRoutine", clblast::Precision::kSingle,
                              tuning);
  return tuning.at("XGEMM_MIN_INDIRECT_SIZE");
}

/// Re sum(conj(a) b).
long double dot(const Values& a, const Values& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0L, std::plus(),
                            [](auto x, auto y) { return (conj(x) * y).real(); });
}

/// The loss is linear in each entry, so a central difference has only rounding for its error.
void check_finite_differences(const Engine& engine, const Monarch& problem) {
  MonarchArrays arrays(engine, problem);
  const MonarchLayer layer = engine.plan(problem);
  layer.backward(engine.queue(), arrays.weights(), arrays.in, arrays.grad_out, arrays.gradients())
      .wait();
  const auto slope = [&](GuardedArray& array, std::size_t entry, std::complex<long double> step) {
    const Values centre = array.read();
    long double difference = 0;
    for (const long double sign : {1, -1}) {
      Values moved = centre;
      moved[entry] += sign * step;
      array.write(moved);
      layer.forward(engine.queue(), arrays.weights(), arrays.in, arrays.out).wait();
      difference += sign * dot(arrays.grad_out.read(), arrays.out.read());
    }
    array.write(centre);
    return difference / 2;
  };
  for (const auto& [array, gradient] : {std::pair{&arrays.in, &arrays.grad_input},
                                        {&arrays.first, &arrays.grad_first},
                                        {&arrays.second, &arrays.grad_second},
                                        {&arrays.bias, &arrays.grad_bias}}) {
    const Values computed = gradient->read();
    Values differences;
    for (std::size_t entry = 0; entry < computed.size(); ++entry) {
      differences.emplace_back(slope(*array, entry, 1),
                               problem.complex ? slope(*array, entry, {0, 1}) : 0);
    }
    CHECK(reference::relative_error(computed, differences) <
          reference::monarch_error_bound(problem.scalar, problem.batch * arrays.out_size));
  }
}

}  // namespace

TEST_SUITE("monarch") {
  TEST_CASE("the default shapes are MonarchLinear's") {
    CHECK(monarch_shapes({.in_size = 768, .out_size = 3072}) ==
          MonarchShapes{{4, 192, 192}, {4, 768, 192}});
    CHECK(monarch_shapes({.in_size = 50, .out_size = 7, .blocks = 3}) ==
          MonarchShapes{{3, 3, 17}, {3, 3, 3}});
  }

  TEST_CASE("a layer worked by hand, on host arrays") {
    const Engine engine;
    const Tensor first(engine, std::vector<float>{1, 2, 3, 4, 5, 6, 7, 8});
    const Tensor second(engine, std::vector<float>{1, 0, 0, 10, 0, 1, 100, 0});
    const Tensor bias(engine, std::vector<float>{0.5, 0, 0, 0});
    std::vector<float> row{1, 1, 1, -1};  // u is 3, 7, -1, -1.
    engine.plan(Monarch{.in_size = 4, .blocks = 2, .bias = true})
        .forward({first, second, bias}, row, row);
    CHECK(row == std::vector<float>{3.5, -1, -10, 700});
  }

  TEST_CASE("many small blocks take three launches") {
    for (const Engine& engine : {Engine(), invented_gpu()}) {
      CHECK(check(engine, Monarch{.batch = 70, .in_size = 256, .blocks = 16}).passes() == 3);
    }
  }

  TEST_CASE("padding, truncation and bias") {
    const Engine engine = invented_gpu();
    check(engine, Monarch{.batch = 131, .in_size = 70, .out_size = 201, .bias = true});
    // Whole blocks see only padding; in the second layer, no block is full.
    check(engine, Monarch{.batch = 9, .in_size = 5, .out_size = 3, .bias = true});
    check(engine,
          Monarch{.in_size = 2, .out_size = 3, .shapes = {{{2, 3, 4}, {3, 5, 2}}}, .bias = true});
  }

  TEST_CASE("block counts that do not divide each other's blocks") {
    const MonarchShapes shapes{{3, 10, 7}, {6, 4, 5}};
    check(Engine(), Monarch{.batch = 33, .in_size = 21, .out_size = 24, .shapes = shapes});
  }

  TEST_CASE("a long batch of small blocks is summed in parts") {
    const Monarch problem{.batch = 1301, .in_size = 75, .out_size = 38, .bias = true};
    for (const Engine& engine : {invented_gpu(), tiny_gpu()}) {
      CHECK(has_step(check(engine, problem), Direction::backward, "cut into 5 parts"));
    }
  }

  TEST_CASE("complex, in the widest type") {
    const Engine engine = invented_gpu();
    Monarch problem{.batch = 3,
                    .in_size = 7,
                    .out_size = 10,
                    .blocks = 3,
                    .scalar = scalars_of(engine).back(),
                    .complex = true,
                    .bias = true};
    check_finite_differences(engine, problem);
    problem.batch = 600;
    check(engine, problem);
  }

  TEST_CASE("gradients equal finite differences") {
    check_finite_differences(invented_gpu(),
                             Monarch{.batch = 9, .in_size = 5, .out_size = 3, .bias = true});
  }

  TEST_CASE("training from the initial weights learns another layer") {
    const Engine engine;
    const Monarch problem{.batch = 32, .in_size = 16};
    const MonarchLayer layer = engine.plan(problem);
    const auto upload = [&](const MonarchFactors& factors) {
      return std::array{Tensor(engine, factors.first, Scalar::f32),
                        Tensor(engine, factors.second, Scalar::f32)};
    };
    const auto teacher = upload(initialize_monarch(problem, 1));
    const auto student = upload(initialize_monarch(problem, 2));
    const auto gradients = upload(initialize_monarch(problem));
    std::array optimizers{Optimizer(engine, Adam{.rate = 0.02}, real_f32, 64),
                          Optimizer(engine, Adam{.rate = 0.02}, real_f32, 64)};
    const GuardedArray in(engine, real_f32, random_values(real_f32, 32UL * 16));
    GuardedArray out(engine, real_f32, 32UL * 16);
    const auto apply = [&](const std::array<Tensor, 2>& weights) {
      layer.forward(engine.queue(), {weights[0], weights[1]}, in, out).wait();
      return out.read();
    };

    const Values target = apply(teacher);
    for (int step = 0; step < 500; ++step) {
      Values residual = apply(student);
      std::ranges::transform(residual, target, residual.begin(), std::minus());
      out.write(residual);
      layer.backward(engine.queue(), {student[0], student[1]}, in, out,
                     {.first = gradients[0], .second = gradients[1]});
      for (const std::size_t i : {0, 1})
        optimizers.at(i).step(engine.queue(), student.at(i), gradients.at(i));
    }
    CHECK(reference::relative_error(apply(student), target) < 0.01);
  }

  TEST_CASE("blocks too large for CLBlast's batched product") {
    const Engine engine;
    // At a multiple of its tiles CLBlast copies the fewest operands, and the fault shows.
    const std::size_t side = (faulty_side(engine) + 127) / 128 * 128;
    const MonarchShapes shapes{{2, side, side}, {2, 3, side}};
    const Monarch problem{
        .batch = (side + 383) / 384 * 384, .in_size = 2 * side, .out_size = 6, .shapes = shapes};
    CHECK(has_step(check_exactly(engine, problem), Direction::forward, "block by block"));
  }
}

}  // namespace papilio::test
