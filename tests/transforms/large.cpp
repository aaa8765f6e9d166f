// Sizes that want a GPU with 16 GiB. The longest take 6 GiB of the host's memory.

#include <bit>

#include "support/devices.hpp"
#include "support/layer_rig.hpp"
#include "support/long_transform.hpp"
#include "support/outer_matrices.hpp"
#include "support/share.hpp"

namespace papilio::test {
namespace {

/// Enough rows for several tiles and a partial one, without making the reference slow.
std::size_t batch_for(std::size_t length) { return (std::size_t{1} << 17) / length | 1; }

}  // namespace

TEST_SUITE("large" * doctest::skip()) {
  TEST_CASE("FFTs of every power of two up to 2^27") {
    constexpr std::size_t longest_with_reference = 1 << 21;
    const Engine engine;
    for (std::size_t length = 1 << 27; length >= 1; length /= 2) {
      for (const Scalar scalar : scalars_of(engine)) {
        if (!takes_next_job()) continue;
        if (length > longest_with_reference) {
          check_long(engine, Fft{.shape = {length}, .scalar = scalar});
        } else {
          check(engine, Fft{.shape = {batch_for(length), length}, .scalar = scalar});
        }
      }
    }
  }

  TEST_CASE("other lengths above 2^24, and large primes") {
    const Engine engine;
    // 3^16, 2^6 * 3^2 * 5^4 * 7 * 11, and two primes.
    for (const std::size_t length : {43'046'721, 27'720'000, 1'000'003, 16'777'259}) {
      if (takes_next_job()) check_long(engine, Fft{.shape = {length}});
      if (takes_next_job()) check_long(engine, Rfft{.shape = {length}});
    }
    if (takes_next_job()) check_long(engine, Rfft{.shape = {1 << 26}});
    if (takes_next_job()) {
      check_long(engine, Fft{.shape = {1'000'003}, .scalar = scalars_of(engine).back()});
    }
  }

  TEST_CASE("large arrays that other libraries got wrong") {
    const Engine engine;
    const Scalar scalar = scalars_of(engine).back();
    if (takes_next_job()) {
      check(engine, Rfft{.shape = {2942, 2942}, .axes = {0, 1}, .scalar = scalar});
    }
    if (takes_next_job()) {
      const Storage columns{.strides = {1, 1028}};
      check(engine,
            Fft{.shape = {1024, 4096}, .scalar = scalar, .input = columns, .output = columns});
    }
  }

  TEST_CASE("Hadamard transforms of every power of two up to 2^20") {
    const Engine engine;
    for (std::size_t size = 1 << 20; size >= 1; size /= 2) {
      if (takes_next_job()) check(engine, Hadamard{.batch = batch_for(size), .size = size});
    }
  }

  TEST_CASE("learned butterflies of every power of two up to 2^20") {
    const Engine engine;
    for (std::size_t size = 1 << 20; size >= 2; size /= 2) {
      for (const Stride stride : {Stride::increasing, Stride::decreasing}) {
        // Each size is both real and complex, and the pairing with the stride order alternates.
        const bool complex = (std::countr_zero(size) % 2 == 0) == (stride == Stride::decreasing);
        const Butterfly problem{
            .batch = batch_for(size), .in_size = size, .stride = stride, .complex = complex};
        if (takes_next_job())
          size <= 1 << 17 ? check_training(engine, problem) : check(engine, problem);
      }
    }
  }

  TEST_CASE("layers with large batches, many blocks or many columns") {
    const Engine engine;
    const Scalar widest = scalars_of(engine).back();
    for (const Butterfly& problem : std::initializer_list<Butterfly>{
             {.batch = 1'000'003, .in_size = 4, .bias = true},
             {.batch = 100'003, .in_size = 64, .bias = true},
             {.batch = 20'011, .in_size = 256, .complex = true},
             {.batch = 8209, .in_size = 1024},
             {.batch = 2053, .in_size = 1000, .out_size = 3000, .blocks = 2, .bias = true},
             {.batch = 2053, .in_size = 4096, .scalar = Scalar::bf16, .bias = true},
             {.batch = 523, .in_size = 16384, .stride = Stride::decreasing},
             {.batch = 131, .in_size = 65536, .bias = true},
             {.batch = 19, .in_size = 40'000, .out_size = 70'000, .blocks = 3, .scalar = widest},
             {.batch = 256, .in_size = 1024, .blocks = 32},
             {.batch = 8, .in_size = 128, .bias = true, .groups = 9, .columns = 28UL * 28}}) {
      if (takes_next_job()) check_training(engine, problem, {.own_scratch = true});
    }
  }

  TEST_CASE("Hadamard transforms at the widths of language models") {
    const Engine engine;
    for (const std::size_t size : {3072, 5120, 11008, 13824, 14336, 28672}) {
      for (const Scalar scalar : {Scalar::f16, Scalar::bf16, Scalar::f32}) {
        Dice dice(1);
        const Hadamard problem{
            .batch = 131,
            .size = size,
            .scalar = scalar,
            .norm = Norm::ortho,
            .signs = dice.signs(size),
            .outer = size == 11008 ? random_outer(dice, 172) : std::vector<std::int8_t>{}};
        if (takes_next_job()) check(engine, problem);
      }
    }
  }
}

}  // namespace papilio::test
