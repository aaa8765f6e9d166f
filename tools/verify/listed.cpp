#include "verify/listed.hpp"

namespace papilio::verify {

std::vector<Group> quick_cases() {
  return {
      {"fft:f32:1024:37", "ifft:f32:1024:37:in-place:in-offset=1:out-offset=3"},
      {"fft:f32:1001:5:norm=ortho"},
      {"fft:f32:128:37:write-back=transposed"},
      // A tile as large as local memory allows, and then several passes.
      {"fft:f32:16384:3"},
      {"fft:f32:1048576:1", "ifft:f32:1048576:1"},
      {"fft:f32:4096:33:max-tile-bytes=4096:in-place:own-scratch"},
      // The passes share a launch, on a device that allows it.
      {"fft:f32:65536:65:lag-bytes=4194304"},
      {"fft:f64:4096:3"},
      {"rfft:f64:262:5"},
      {"fft:f16:256:19:in-offset=1:out-offset=3"},
      {"rfft:bf16:240:19"},
      // A prime as one butterfly, by Rader, by Bluestein in a tile, and in several passes.
      {"fft:f32:62:19"},
      {"fft:f32:257:5:scale=0.3"},
      {"fft:f32:167x5:axes=0"},
      {"fft:f32:65537:1"},
      {"rfft:f32:30x45:3", "irfft:f32:30x45:3"},
      {"fft:f32:2x12x10:axes=1:in-strides=130,1,13:out-planar"},
      {"rfft:f32:512:9:hooks"},
      {"dct2:f32:96:7"},
      {"conv:f32:512:5"},
      {"causal:f32:1000:3"},
      {"hadamard:bf16:14336:3:norm=ortho:signs=14336"},
      {"butterfly-grad:f32:1000:67:out-size=700:bias"},
      {"cbutterfly-grad:f32:64:35:stride=decreasing"},
  };
}

std::vector<Group> large_cases() {
  return {
      // 3^16, 2^6 * 3^2 * 5^4 * 7 * 11, and two primes.
      {"fft:f32:43046721:1", "ifft:f32:43046721:1"},
      {"rfft:f32:43046721:1", "irfft:f32:43046721:1"},
      {"rfft:f32:27720000:1", "irfft:f32:27720000:1"},
      {"rfft:f32:67108864:1", "irfft:f32:67108864:1"},
      {"fft:f32:16777259:1"},
      {"fft:f64:1000003:1", "ifft:f64:1000003:1"},
      {"rfft:f64:2942x2942:1", "irfft:f64:2942x2942:1"},
      {"fft:f32:256x256x256:1", "ifft:f32:256x256x256:1"},
      {"fft:f64:4096:1024:in-strides=1,1028:out-strides=1,1028:in-place"},
      {"dct2:f32:1048576:1"},
      {"dst1:f32:262143:3"},
      // Passes that share a launch, with and without a ring in the scratch.
      {"fft:f32:65536:259:lag-bytes=8388608", "ifft:f32:65536:259:lag-bytes=8388608:in-place"},
      {"fft:f64:256x256:131:lag-bytes=4194304"},
      {"rfft:f32:262144:67:lag-bytes=4194304", "irfft:f32:262144:67:lag-bytes=4194304"},
      {"fft:f32:65537:67:lag-bytes=4194304:own-scratch"},
      {"causal:f32:65536:35:lag-bytes=2097152"},

      {"fir:f32:2100x2300:axes=0,1:filter=7,8:mode=full"},
      {"fir:f32:1030x1040:axes=0,1:filter=1025,1030:mode=full"},
      {"causal:f32:1048576:2:filter=1,100"},
      {"causal:f32:1048576:2"},
      {"conv:f32:1048576:2:filter=1,10000"},
      // The widths of language models.
      {"hadamard:f16:3072:131:norm=ortho:signs=3072"},
      {"hadamard:bf16:5120:131:norm=ortho:signs=5120"},
      {"hadamard:bf16:11008:35:norm=ortho:signs=11008:outer=172"},
      {"hadamard:f16:13824:35:norm=ortho:signs=13824"},
      {"hadamard:f32:14336:35:norm=ortho:signs=14336"},
      {"hadamard:bf16:28672:35:norm=ortho:signs=28672"},
      // Batches long enough for each work-group to walk over several tiles.
      {"butterfly-grad:f32:4:1000003:bias:own-scratch"},
      {"butterfly-grad:f32:64:50021:bias:own-scratch"},
      {"cbutterfly-grad:f32:256:10007:own-scratch"},
      {"butterfly-grad:f32:1024:4099:own-scratch"},
      {"butterfly-grad:f32:1000:523:out-size=3000:blocks=2:bias:own-scratch"},
      {"butterfly-grad:bf16:4096:523:bias:own-scratch"},
      {"butterfly-grad:f32:16384:131:stride=decreasing:own-scratch"},
      {"butterfly-grad:f64:10000:19:out-size=17000:blocks=3:own-scratch"},
      {"butterfly-grad:f32:1024:67:blocks=32:own-scratch"},
      {"butterfly-grad:f32:128:2:bias:groups=9:columns=784:own-scratch"},
      {"monarch-grad:f32:1024:67:bias"},
      {"monarch-grad:f64:100:35:out-size=150:blocks=4:complex"},
  };
}

}  // namespace papilio::verify
