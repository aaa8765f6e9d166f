#include <papilio/factors.hpp>

#include "harness.hpp"
#include "io/npy.hpp"
#include "io/output_file.hpp"

namespace papilio::tools::testing {
namespace {

using Model = reference::Layer<long double>;

TEST_CASE_FIXTURE(Sandbox, "butterfly pads, stacks, truncates, adds the bias and gives gradients") {
  const Model layer{
      {.in_size = 7, .out_size = 13, .blocks = 2, .stride = Stride::decreasing, .bias = true},
      save_random("twiddle.npy", {2, 2, 3, 4, 2, 2}, real32),
      save_random("bias.npy", {13}, real32)};
  const Signal input = save_random("in.npy", {2, 5, 7}, real32);
  const auto expected =
      reference::butterfly_gradients(layer, input, save_random("g.npy", {2, 5, 13}, real32));
  succeed(
      "papilio butterfly twiddle.npy in.npy out.npy --stride decreasing --bias bias.npy "
      "--grad-output g.npy --grads new/grads");
  check_array("out.npy", {2, 5, 13}, real32, reference::butterfly(layer, input), 1e-6);
  check_array("new/grads/grad_input.npy", {2, 5, 7}, real32, expected.input, 1e-6);
  check_array("new/grads/grad_twiddle.npy", {2, 2, 3, 4, 2, 2}, real32, expected.twiddle, 1e-6);
  check_array("new/grads/grad_bias.npy", {13}, real32, expected.bias, 1e-6);
}

TEST_CASE_FIXTURE(Sandbox, "butterfly keeps the input's precision, and is complex if any file is") {
  Model layer{{.in_size = 8, .complex = true}, save_random("w.npy", {1, 1, 3, 4, 2, 2}, complex64)};
  Signal input = save_random("in.npy", {8}, real32);
  succeed("papilio butterfly w.npy in.npy out.npy --stride increasing");
  check_array("out.npy", {8}, complex32, reference::butterfly(layer, input), 1e-6);

  layer.settings.real_output = true;
  write_npy_as_half("in.npy", NpyReader("in.npy").read(real32));
  succeed("papilio butterfly w.npy in.npy out.npy --stride increasing --real-output");
  CHECK(NpyReader("out.npy").is_half());
  check_array("out.npy", {8}, real32, reference::butterfly(layer, load("in.npy")), 0x1p-11);

  layer = {{.in_size = 8, .complex = true}, save_random("w.npy", {1, 1, 3, 4, 2, 2}, real32)};
  input = save_random("in.npy", {8}, complex64);
  succeed("papilio butterfly w.npy in.npy out.npy --stride increasing");
  check_array("out.npy", {8}, complex64, reference::butterfly(layer, input), 1e-14);
}

TEST_CASE_FIXTURE(Sandbox, "butterfly runs independent groups along any axis") {
  const Model layer{
      {.in_size = 3, .out_size = 6, .bias = true, .groups = 2, .columns = 20, .width = 8},
      save_random("w.npy", {2, 1, 3, 4, 2, 2}, real32),
      save_random("bias.npy", {2, 6}, real32)};
  const Signal input = save_random("in.npy", {7, 2, 3, 4, 5}, real32);
  succeed(
      "papilio butterfly w.npy in.npy out.npy --stride increasing --bias bias.npy --groups 2 "
      "--axis -3 --width 8");
  check_array("out.npy", {7, 2, 6, 4, 5}, real32, reference::butterfly(layer, input), 1e-6);
}

TEST_CASE_FIXTURE(Sandbox, "butterfly applies saved factors with no options, and their adjoint") {
  Factors factors = initialize(Butterfly{.in_size = 6,
                                         .blocks = 2,
                                         .stride = Stride::decreasing,
                                         .complex = true,
                                         .input_permutation = {1, 2, 0, 4, 5, 3},
                                         .output_permutation = {5, 0, 1, 2, 3, 4}});
  const std::vector<double> dense = to_dense(factors);
  const Signal input = save_random("in.npy", {6}, complex32);
  Signal product(6);
  Signal adjoint(6);
  for (std::size_t i = 0; i < 36; ++i) {
    const std::complex<long double> entry(dense[2 * i], dense[2 * i + 1]);
    product[i / 6] += entry * input[i % 6];
    adjoint[i % 6] += std::conj(entry) * input[i / 6];
  }
  for (const std::string name : {"w.npy", "w.safetensors"}) {
    save_factors(name, factors);
    succeed("papilio butterfly " + name + " in.npy out.npy");
    check_array("out.npy", {6}, complex32, product, 1e-6);
  }
  succeed("papilio butterfly w.npy in.npy out.npy --transpose --conjugate");
  check_array("out.npy", {6}, complex32, adjoint, 1e-6);
}

TEST_CASE_FIXTURE(Sandbox, "butterfly refuses what does not suit the layer, and writes nothing") {
  save_random("in.npy", {3, 8}, real32);
  save_random("short.npy", {4}, real32);
  save_random("complex.npy", {3, 8}, complex32);
  save_random("w.npy", {2, 1, 3, 4, 2, 2}, real32);
  save_factors("saved",
               initialize(Butterfly{
                   .in_size = 8, .bias = true, .input_permutation = {1, 0, 2, 3, 4, 5, 6, 7}}));
  save_factors("circulant", circulant_factors(std::vector<double>(8, 1)));
  write_file("out", {"precious"});
  for (const auto& [arguments, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"w.npy short.npy out --stride increasing", "--width"},
           {"w.npy in.npy out --stride increasing --groups 2", "2 groups need an axis"},
           {"w.npy in.npy out --stride increasing --name fc", "no butterfly is named"},
           {"saved in.npy out --stride decreasing", "stride is increasing"},
           {"saved in.npy out --axis 0", "in_size is 8"},
           {"saved in.npy out --axis 2", "2 axes"},
           {"saved in.npy out --axis ''", "--axis"},
           {"saved in.npy out --bias in.npy", "a bias already"},
           {"saved in.npy out --transpose", "without a bias"},
           {"saved in.npy out --grads grads", "--grad-output"},
           {"saved in.npy out --grad-output in.npy", "--grads"},
           {"saved in.npy out --grad-output short.npy --grads grads", "the output has (3, 8)"},
           {"saved in.npy out --grad-output complex.npy --grads grads", "the output is real"},
           {"saved in.npy out --grad-output in.npy --grads saved", "must name a folder"},
           {"circulant complex.npy out", "takes real input"},
       }) {
    check_refusal("papilio butterfly " + arguments, 2, cause);
    CHECK(read_text("out") == "precious");
    CHECK_FALSE(std::filesystem::exists("grads"));
  }
}

}  // namespace
}  // namespace papilio::tools::testing
