#include "harness.hpp"
#include "io/npy.hpp"

namespace papilio::tools::testing {
namespace {

TEST_CASE_FIXTURE(Sandbox, "hadamard transforms rows or groups, and keeps float16") {
  const Signal input = save_random("in.npy", {2, 3, 32}, real32);
  succeed("papilio hadamard in.npy out.npy");
  check_array("out.npy", {2, 3, 32}, real32, reference::hadamard(input, 32),
              reference::error_bound(Scalar::f32, 32));

  write_npy_as_half("half.npy", NpyReader("in.npy").read(real32));
  succeed("papilio hadamard half.npy out.npy --group 16 --norm ortho");
  CHECK(NpyReader("out.npy").is_half());
  check_array("out.npy", {2, 3, 32}, real32,
              reference::scaled(reference::hadamard(load("half.npy"), 16), 0.25), 0x1p-11);
}

}  // namespace
}  // namespace papilio::tools::testing
