// Files of more than one slab, against the same bytes from a pipe, which is read whole.

#include <fmt/format.h>

#include "harness.hpp"
#include "io/npy.hpp"

namespace papilio::tools::testing {
namespace {

void check_slabs(std::string_view command, double bound = 1e-6) {
  INFO(command);
  succeed(fmt::format("cat in.npy | papilio {} whole.npy",
                      fmt::format(fmt::runtime(command), "/dev/stdin")));
  succeed(fmt::format("papilio {} out.npy", fmt::format(fmt::runtime(command), "in.npy")));
  const NpyReader whole("whole.npy");
  CHECK(NpyReader("out.npy").is_half() == whole.is_half());
  check_array("out.npy", whole.shape(), {Scalar::f32, whole.is_complex()}, load("whole.npy"),
              bound);
}

const Shape two_slabs{20'001, 8, 16};

TEST_CASE_FIXTURE(Sandbox, "a large batch goes through in slabs, of which the last is shorter") {
  save_random("in.npy", two_slabs, real32);
  save_random("taps.npy", {1, 8, 3}, real32);
  save_random("twiddle.npy", {1, 1, 4, 8, 2, 2}, real32);
  check_slabs("rfft {}");
  check_slabs("convolve {} taps.npy");
  check_slabs("butterfly twiddle.npy {} --stride increasing");
  write_npy_as_half("in.npy", NpyReader("in.npy").read(real32));
  check_slabs("hadamard {}", 0x1p-11);
}

TEST_CASE_FIXTURE(Sandbox, "slabs may replace their own file, and a failed write leaves it whole") {
  save_random("in.npy", two_slabs, real32);
  succeed("cp in.npy copy.npy");
  check_refusal("(trap '' XFSZ; ulimit -f 9000; papilio hadamard in.npy in.npy)", 1,
                "cannot write in.npy");
  succeed("cmp in.npy copy.npy");
  CHECK_FALSE(contains(succeed("ls -A"), ".papilio-"));

  succeed(
      "papilio hadamard in.npy out.npy && papilio hadamard in.npy in.npy && cmp in.npy out.npy");
}

}  // namespace
}  // namespace papilio::tools::testing
