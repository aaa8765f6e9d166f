#include "devices/specimens.hpp"

#include <fmt/core.h>

namespace papilio::test {
namespace {

/// Several passes, on any device.
constexpr Tuning small_tiles{.max_tile_bytes = 1 << 10};

std::vector<Specimen> transforms(Scalar widest) {
  return {
      {"rounds", Fft{.shape = {5, 512}}},
      {"odd-radices", Fft{.shape = {3, 105}, .scalar = widest}},
      {"planar-columns", Fft{.shape = {24, 19}, .axes = {0}, .output = {.planar = true}}},
      {"two-axes", Fft{.shape = {3, 16, 8}, .axes = {1, 2}, .scalar = Scalar::f16}},
      {"passes", Fft{.shape = {2, 512}}, small_tiles},
      {"rader", Fft{.shape = {3, 97}}},
      {"bluestein", Fft{.shape = {3, 47}}},
      {"real-even", Rfft{.shape = {5, 64}}},
      {"real-odd-passes", Rfft{.shape = {2, 225}}, small_tiles},
      {"dct", Dct{.shape = {3, 5, 12}, .axes = {1, 2}, .norm = Norm::ortho}},
      {"dst", Dst{.shape = {3, 40}, .type = 4}},
      {"hadamard", Hadamard{.batch = 5,
                            .size = 12UL * 32,
                            .scalar = Scalar::bf16,
                            .signs = std::vector<std::int8_t>(12UL * 32, -1)}},
      {"causal", Convolution{.shape = {3, 60}, .filter_shape = {3, 60}, .mode = Mode::causal}},
      {"correlation",
       Convolution{.shape = {700},
                   .filter_shape = {5},
                   .mode = Mode::same,
                   .correlate = true,
                   .complex = true},
       small_tiles},
  };
}

std::vector<Specimen> layers() {
  return {
      {"layer", Butterfly{.batch = 9, .in_size = 60, .out_size = 100, .bias = true}},
      {"layer-long-batch",
       Butterfly{.batch = 600, .in_size = 16, .complex = true},
       {.max_radix = 4, .tile_bytes = 1 << 10}},
      // Intel's CPU compiler negates its matrices ahead of the barriers, unless they are pinned.
      {"complex-layer", Butterfly{.batch = 9,
                                  .in_size = 32,
                                  .scalar = Scalar::bf16,
                                  .complex = true,
                                  .real_output = true}},
      {"monarch",
       Monarch{.batch = 37, .in_size = 22, .out_size = 19, .complex = true, .bias = true}},
  };
}

}  // namespace

std::vector<Specimen> specimens(Scalar widest) {
  std::vector<Specimen> all = transforms(widest);
  for (const Specimen& layer : layers()) all.push_back(layer);
  for (const WriteBack policy :
       {WriteBack::direct, WriteBack::striped, WriteBack::vectorised, WriteBack::transposed}) {
    // Only a work-item that ends with adjacent values can join them.
    const std::size_t length = policy == WriteBack::vectorised ? 4 : 64;
    all.push_back({fmt::format("write-back-{}", static_cast<int>(policy)),
                   Fft{.shape = {2100 / length, length}},
                   {.write_back = policy}});
  }
  return all;
}

Specimen relay_specimen() {
  return {"relay",
          Fft{.shape = {5, 144}},
          {.max_radix = 4, .max_tile_bytes = 1 << 10, .lag_bytes = 144UL * 8}};
}

}  // namespace papilio::test
