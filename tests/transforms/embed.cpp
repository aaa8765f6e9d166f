#include <algorithm>
#include <numeric>

#include <fmt/core.h>
#include <boost/compute/exception.hpp>

#include "support/devices.hpp"
#include "support/embedded.hpp"
#include "support/random_problems.hpp"
#include "support/share.hpp"

namespace papilio::test {
namespace {

const Embedding inverse{.direction = Direction::inverse};
const Embedding named{.name = "f"};

#define CHECK_TOO_LARGE(call, words) \
  CHECK_THROWS_WITH_AS((void)(call), doctest::Contains(words), Unsupported)

TEST_SUITE_BEGIN("embed");

TEST_CASE("an FFT of each kind of length") {
  const Engine engine;
  check_embedded(engine, Fft{.shape = {1}});
  check_embedded(engine, Fft{.shape = {13}}, inverse);
  check_embedded(engine, Fft{.shape = {1024}});
  check_embedded(engine, Fft{.shape = {3, 360}, .norm = Norm::ortho, .scale = -3}, inverse);
  check_embedded(engine, Fft{.shape = {2, 97}});  // Rader's.
  check_embedded(engine, Fft{.shape = {94}, .scalar = scalars_of(engine).back()}, inverse);
}

TEST_CASE("short rows, columns, several axes and strides") {
  const Engine engine = invented_gpu();
  check_embedded(engine, Fft{.shape = {37, 16}});
  check_embedded(engine, Fft{.shape = {64, 6}, .axes = {0}});
  check_embedded(engine, Fft{.shape = {12, 32}, .axes = {0, 1}}, inverse);
  check_embedded(engine, Fft{.shape = {5, 8}, .input = {{9, 1}}, .output = {{1, 5}}});
}

TEST_CASE("real transforms") {
  const Engine engine = invented_gpu();
  check_embedded(engine, Rfft{.shape = {3, 256}});
  check_embedded(engine, Rfft{.shape = {2, 45}}, inverse);
  check_embedded(engine, Dct{.shape = {8, 8}, .axes = {0, 1}, .norm = Norm::ortho});
  check_embedded(engine, Dst{.shape = {20}, .type = 4}, inverse);
  check_embedded(engine,
                 Hadamard{.batch = 2, .size = 96, .signs = std::vector<std::int8_t>(96, -1)});
}

TEST_CASE("learned butterflies") {
  const Engine engine = invented_gpu();
  check_embedded(engine, Butterfly{.in_size = 256});
  check_embedded(engine, Butterfly{.batch = 11, .in_size = 50, .out_size = 100, .bias = true});
  Butterfly layer{.batch = 2,
                  .in_size = 32,
                  .blocks = 2,
                  .scalar = scalars_of(engine).back(),
                  .complex = true,
                  .transpose = true,
                  .input_permutation = Shape(32)};
  std::iota(layer.input_permutation.rbegin(), layer.input_permutation.rend(), 0);
  check_embedded(engine, layer);
}

TEST_CASE("a group of any size") {
  for (const std::size_t size : {1, 7, 256}) {
    const Embedding embedding{.name = "f", .group_size = size};
    CHECK(embed(Fft{.shape = {96}}, {}, embedding).group_size == size);
    check_embedded(invented_gpu(), Fft{.shape = {96}}, embedding);
  }
  check_embedded(invented_gpu(3 << 10, 4), Fft{.shape = {256}});
}

TEST_CASE("the exchange shares the caller's array") {
  for (const std::size_t length : {256, 1000, 1024, 2048}) {
    const EmbeddedFunction function = embed(Fft{.shape = {length}}, {}, named);
    CHECK(function.array_size >= length);
    CHECK(function.array_size <= length + length / 4);
  }
}

TEST_CASE("functions share a program with each other and with the user's names") {
  const Engine engine;
  const auto make = [&](const auto& problem, const char* name, Direction direction) {
    return embed(problem, engine.device().limits,
                 {.name = name, .direction = direction, .group_size = 16})
        .source;
  };
  const Fft problem{.shape = {128}};
  const std::string source =
      "#define RADIX 3\n#define i }\n#define u }\n#define stride }\n#define plain }\n"
      "typedef struct { int re; } Value, float1;\n" +
      make(problem, "fft", Direction::forward) + make(problem, "fft_add", Direction::inverse) +
      make(Rfft{.shape = {60}, .scalar = scalars_of(engine).back()}, "value", Direction::forward) +
      make(Butterfly{.in_size = 8}, "Tile", Direction::forward) + R"(
#if RADIX != 3 || defined(LANES) || defined(INLINE) || defined(BARRIER) || defined(ushort1)
#error A macro has leaked.
#endif
float2 multiply(float2 a, float b) { return a * b; }
Value add(Value a) { return a; }
__kernel void there_and_back(__global float2* data) {
  __local float2 array[fft_ARRAY_SIZE > fft_add_ARRAY_SIZE ? fft_ARRAY_SIZE : fft_add_ARRAY_SIZE];
  for (uint k = get_local_id(0); k < 128; k += 16) array[k] = data[k];
  for (uint turn = 0; turn < RADIX; ++turn) fft(array);
  for (uint turn = 1; turn < RADIX; ++turn) fft_add(array);
  for (uint k = get_local_id(0); k < 128; k += 16) data[k] = multiply(array[k], 2);
})";
  const Values input = random_values(complex_f32, 128);
  const Values output = decode(run_group(engine, build_strictly(engine, source), "there_and_back",
                                         16, {encode(input, complex_f32)}),
                               complex_f32);
  const Values expected = reference::scaled(reference::dft(input, {128}, {0}), 2);
  CHECK(reference::relative_error(output, expected) <=
        5 * reference::error_bound(Scalar::f32, 128));
}

TEST_CASE("an error after the function is reported on its true line") {
  const Engine engine;
  const std::string source = embed(Fft{.shape = {64}}, {}, named).source;
  const std::string place = fmt::format(":{}:", std::ranges::count(source, '\n') + 2);
  std::string log;
  try {
    build_strictly(engine, source + "\nint broken(void) { return missing; }\n");
  } catch (const compute::program_build_failure& failure) {
    log = failure.build_log();
  }
  INFO(log);
  CHECK(contains(log, place));
}

TEST_CASE("what does not fit is refused, with the sizes") {
  const DeviceLimits limits{};
  CHECK_TOO_LARGE(embed(Fft{.shape = {2, 4096}}, limits, named),
                  "65536 bytes of local memory, but the device has 32768");
  CHECK_TOO_LARGE(embed(Fft{.shape = {1 << 30}}, limits, named), "8589934592 bytes");
  CHECK_TOO_LARGE(embed(Fft{.shape = {2999}}, limits, named), "room to work in");
  CHECK_TOO_LARGE(embed(Fft{.shape = {2999}}, {.local_bytes = 1 << 20}, named), "constant memory");
  CHECK_TOO_LARGE(embed(Fft{.shape = {1024}}, limits, {.name = "f", .group_size = 2}), "it has 2");
  CHECK_TOO_LARGE(embed(Butterfly{.in_size = 256, .groups = 3}, limits, named), "3 tiles");
  CHECK_TOO_LARGE(embed(Fft{.shape = {8}, .scalar = Scalar::f64}, limits, named), "double");
}

TEST_CASE("bad requests are refused") {
  const Fft problem{.shape = {8}};
  for (const char* name : {"", "2d", "my fft", "f(){}", "fft\n", "größe"})
    CHECK_REFUSED(embed(problem, {}, {.name = name}), "letters, digits and underscores");
  for (const char* name : {"float2", "kernel", "__fft", "for"})
    CHECK_REFUSED(embed(problem, {}, {.name = name}), "reserves");
  CHECK_REFUSED(embed(problem, {}, {.name = "f", .group_size = 0}), "group_size is 0");
  CHECK_REFUSED(embed(problem, {}, {.name = "f", .group_size = 257}), "from 1 to 256");
  CHECK_REFUSED(embed(Fft{.shape = {0}}, {}, named), "length of zero");
  CHECK_REFUSED(embed(Fft{.shape = {8}, .scalar = Scalar::f16}, {}, named), "16 bits");
  CHECK_REFUSED(embed(Fft{.shape = {8}, .input = {.planar = true}}, {}, named), "planar");
  CHECK_REFUSED(embed(Butterfly{.in_size = 8}, {}, {.name = "f", .direction = Direction::backward}),
                "forward only");
}

TEST_SUITE_END();

Butterfly random_small_layer(Dice& dice, Scalar scalar) {
  Butterfly layer{.batch = 1 + dice.below(8),
                  .in_size = 2 + dice.below(dice.pick({15, 63})),
                  .blocks = 1 + dice.below(2),
                  .stride = dice.pick({Stride::increasing, Stride::decreasing}),
                  .scalar = scalar,
                  .complex = dice.one_in(2),
                  .bias = dice.one_in(2),
                  .groups = dice.pick<std::size_t>({1, 1, 2}),
                  .transpose = dice.one_in(2)};
  if (layer.groups == 1) layer.columns = 1 + dice.below(2);
  if (dice.one_in(2)) layer.out_size = 1 + dice.below(2 * layer.in_size);
  if (dice.one_in(3)) layer.input_permutation = dice.permutation(layer.in_size);
  layer.real_input = layer.complex && dice.one_in(3);
  layer.real_output = layer.complex && dice.one_in(3);
  return layer;
}

void check_random_embedding(const Engine& engine, unsigned seed) {
  Dice dice(seed);
  const Scalar scalar = dice.pick({Scalar::f32, scalars_of(engine).back()});
  Embedding embedding;
  if (dice.one_in(2)) embedding.group_size = 48 + dice.below(200);
  if (dice.one_in(4)) return check_embedded(engine, random_small_layer(dice, scalar), embedding);

  embedding.direction = dice.pick({Direction::forward, Direction::inverse});
  const Shape shape{1 + dice.below(4), 1 + dice.any_length(dice.pick({8, 40, 100}))};
  const Axes axes = dice.pick<Axes>({{1}, {1}, {0, 1}, {1, 0}});
  const int type = 2 + static_cast<int>(dice.below(3));
  switch (dice.below(3)) {
    case 0:
      return check_embedded(engine, Rfft{shape, axes, scalar}, embedding);
    case 1:
      return check_embedded(engine, Dct{shape, axes, type, scalar}, embedding);
    default:
      return check_embedded(engine, Fft{shape, axes, scalar}, embedding);
  }
}

TEST_SUITE("fuzz-embed" * doctest::skip()) {
  TEST_CASE("two hundred functions") {
    const Engine engine = invented_gpu(48 << 10);
    for (unsigned seed = 0; seed < 200; ++seed) {
      INFO("seed ", seed);
      if (takes_next_job()) CHECK_NOTHROW(check_random_embedding(engine, seed));
    }
  }
}

}  // namespace
}  // namespace papilio::test
