// NaNs and infinities stay in their row. Every array here also starts with NaNs around it and in
// its gaps, and every output and lent scratch starts full of them.

#include <cmath>
#include <limits>

#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

constexpr long double infinity = std::numeric_limits<long double>::infinity();
constexpr long double not_a_number = std::numeric_limits<long double>::quiet_NaN();

/// More than any vector has lanes, and a prime, so that the last tile is partial.
constexpr std::size_t rows = 19;

/// The elements with one index on one axis.
struct Slice {
  std::size_t axis;
  std::size_t index;

  [[nodiscard]] std::vector<bool> mask(const ArrayLayout& array) const {
    const std::size_t stride = row_major_strides(array.shape)[axis];
    std::vector<bool> inside(array.count());
    for (std::size_t i = 0; i < inside.size(); ++i) {
      inside[i] = i / stride % array.shape[axis] == index;
    }
    return inside;
  }
};

/// It runs in the plan's own scratch, which still holds the NaNs of the call before.
Values result_of(const Engine& engine, const Run& run, const Values& input, bool in_place) {
  auto [in, out] =
      in_place ? GuardedArray::in_place(engine, run.source, run.target, 0)
               : std::pair(GuardedArray(engine, run.source), GuardedArray(engine, run.target));
  in.write(input);
  run.enqueue(in, out, {}).wait();
  return out.read();
}

void check_slices(const Engine& engine, const Run& run, std::size_t axis, bool in_place = false) {
  const Values input = random_values(run.source.type, run.source.count());
  const Values clean = result_of(engine, run, input, in_place);
  for (Slice slice{axis, 0}; slice.index < run.source.shape[axis]; ++slice.index) {
    const std::vector<bool> poisoned = slice.mask(run.source);
    const std::vector<bool> exposed = slice.mask(run.target);
    for (const long double poison : {not_a_number, infinity}) {
      Values spoilt = input;
      for (std::size_t i = 0; i < spoilt.size(); ++i) {
        if (poisoned[i]) spoilt[i] = {poison, -poison};
      }
      const Values result = result_of(engine, run, spoilt, in_place);
      std::size_t changed_outside = 0;
      std::size_t spoilt_inside = 0;
      for (std::size_t i = 0; i < result.size(); ++i) {
        if (!exposed[i] && result[i] != clean[i]) ++changed_outside;
        if (exposed[i] && !std::isfinite(std::norm(result[i]))) ++spoilt_inside;
      }
      INFO(poison, " at ", slice.index, " on axis ", axis, ", in place: ", in_place);
      CHECK(changed_outside == 0);
      CHECK(spoilt_inside > 0);
    }
  }
}

void check_isolation(const Engine& engine, const Run& run, std::size_t axis = 0) {
  INFO(run.problem, ", ", describe(engine));
  check_run(engine, run, {.in_place = false, .own_scratch = true});
  check_slices(engine, run, axis);
  check_slices(engine, run, axis, true);
}

template <typename Problem>
Transform check_transform(const Engine& engine, const Problem& problem, std::size_t axis = 0) {
  Transform plan = engine.plan(problem);
  const Definition definition = define(problem);
  for (const Direction direction : {Direction::forward, Direction::inverse}) {
    check_isolation(engine, run_of(engine, plan, definition, direction), axis);
  }
  return plan;
}

void check_convolution(const Engine& engine, const Convolution& problem) {
  const Convolver convolver = engine.plan(problem);
  CHECK(convolver.passes() == 1);  // Which takes blocks, if a row exceeds local memory.
  check_isolation(engine, run_of(engine, convolver, problem, {}));
}

/// Rows, groups and columns are all independent, in the output and in the input's gradient.
void check_layer(const Engine& engine, const Butterfly& problem) {
  INFO(name_of(problem), ", ", describe(engine));
  const LayerRig rig(engine, problem);
  const Run forward = rig.forward_run(rig.layer());
  const GuardedArray twiddle(engine, weight_type(problem), rig.parameters().twiddle);
  const GuardedArray grad_twiddle(engine, weight_type(problem), rig.parameters().twiddle.size());
  const GuardedArray input(engine, forward.source.type, rig.input());
  const auto enqueue = [&](Buffer grad_out, Buffer grad_in, Scratch) {
    return rig.layer().backward(engine.queue(), {twiddle}, input, grad_out,
                                {.input = grad_in, .twiddle = grad_twiddle});
  };
  const Run backward{{}, enqueue, {}, forward.target, forward.source, {}};
  for (const std::size_t axis : {0, 1, 3}) {
    check_slices(engine, forward, axis);
    check_slices(engine, backward, axis);
  }
}

/// Work-items as lanes, and vectors of rows as lanes.
std::vector<Engine> styles() { return {invented_gpu(), invented_cpu(32)}; }

}  // namespace

TEST_SUITE("isolation") {
  TEST_CASE("complex FFTs: smooth, Rader's and Bluestein's, along rows and along columns") {
    for (const Engine& engine : styles()) {
      check_transform(engine, Fft{{rows, 60}});
      CHECK(contains(check_transform(engine, Fft{{rows, 37}}).explain(), "rader"));
      CHECK(contains(check_transform(engine, Fft{{rows, 47}}).explain(), "sign > product"));
      check_transform(engine, Fft{.shape = {24, rows}, .axes = {0}}, 1);
    }
  }

  TEST_CASE("real transforms, whose values travel in pairs") {
    for (const Engine& engine : styles()) {
      for (const std::size_t length : {20, 15}) check_transform(engine, Rfft{{rows, length}});
      check_transform(engine, Dct{.shape = {rows, 12}});
      check_transform(engine, Dst{.shape = {rows, 9}, .type = 4});
    }
    check_transform(invented_gpu(), Dct{.shape = {9, rows}, .axes = {0}, .type = 1}, 1);
  }

  TEST_CASE("16-bit storage, whose neighbours share a word, and planes with gaps") {
    const Storage apart{.strides = {40, 2}, .planar = true};
    for (const Engine& engine : styles()) {
      check_transform(engine, Fft{.shape = {8, rows}, .axes = {0}, .scalar = Scalar::f16}, 1);
      check_transform(engine, Hadamard{.batch = rows, .size = 24, .scalar = Scalar::bf16});
      check_transform(engine, Fft{.shape = {rows, 16}, .input = apart, .output = apart});
    }
  }

  TEST_CASE("several passes, through scratch") {
    CHECK(check_transform(tiny_gpu(), Fft{{3, 131}}).scratch_bytes() > 0);
    CHECK(check_transform(invented_cpu(32, 1 << 10), Rfft{{3, 375}}).scratch_bytes() > 0);
  }

  TEST_CASE("convolutions, whole and by blocks that reach towards the next row") {
    for (const Engine& engine : styles()) {
      check_convolution(engine,
                        {.shape = {rows, 25}, .filter_shape = {1, 25}, .mode = Mode::causal});
      check_convolution(engine, {.shape = {3, 9001}, .filter_shape = {3, 9}, .mode = Mode::same});
    }
  }

  TEST_CASE("learned butterflies, whose rows zeros pad") {
    check_layer(invented_gpu(), {.batch = rows, .in_size = 13, .out_size = 21, .groups = 2});
    check_layer(invented_cpu(32), {.batch = rows, .in_size = 13, .complex = true});
    check_layer(invented_gpu(), {.batch = 2, .in_size = 7, .scalar = Scalar::f16, .columns = 5});
  }

  TEST_CASE("Monarch layers, whose rows zeros pad") {
    const Engine engine;
    const Monarch problem{.batch = rows, .in_size = 14, .out_size = 11};
    const MonarchLayer layer = engine.plan(problem);
    const MonarchArrays arrays(engine, problem);
    const ArrayLayout input{real_f32, {rows, problem.in_size}};
    const ArrayLayout output{real_f32, {rows, arrays.out_size}};
    const auto forward = [&](Buffer in, Buffer out, Scratch) {
      return layer.forward(engine.queue(), arrays.weights(), in, out);
    };
    const auto backward = [&](Buffer grad_out, Buffer grad_in, Scratch) {
      return layer.backward(engine.queue(), arrays.weights(), {}, grad_out, {.input = grad_in});
    };
    check_slices(engine, {{}, forward, {}, input, output, {}}, 0);
    check_slices(engine, {{}, backward, {}, output, input, {}}, 0);
  }
}

}  // namespace papilio::test
