// Files of more than one slab, against the same values in one.

#include <fmt/format.h>

#include "harness.hpp"
#include "io/npy.hpp"

namespace papilio::tools::testing {
namespace {

const Shape two_slabs{20'001, 8, 16};

/// Saves the same values as in.npy and, in that order, as fortran.npy.
void save_both_orders(void (*write)(const std::filesystem::path&, const Array&)) {
  save_random("in.npy", two_slabs, real32);
  write("fortran.npy", NpyReader("in.npy").read(real32));
  std::string text = read_text("fortran.npy");
  write_file("fortran.npy", {text.replace(text.find("False"), 5, "True ")});
  write("in.npy", NpyReader("fortran.npy").read(real32));
}

/// A pipe in Fortran order is read whole.
void check_slabs(std::string_view command, double bound = 1e-6) {
  INFO(command);
  const auto on = [&](const char* input) { return fmt::format(fmt::runtime(command), input); };
  succeed(fmt::format("cat fortran.npy | papilio {} whole.npy", on("/dev/stdin")));
  const NpyReader whole("whole.npy");
  const Signal expected = load("whole.npy");
  for (const char* input : {"in.npy", "fortran.npy"}) {
    succeed(fmt::format("papilio {} out.npy", on(input)));
    CHECK(NpyReader("out.npy").is_half() == whole.is_half());
    check_array("out.npy", whole.shape(), {Scalar::f32, whole.is_complex()}, expected, bound);
  }
}

TEST_CASE_FIXTURE(Sandbox, "a large batch goes through in slabs, of which the last is shorter") {
  save_both_orders(write_npy);
  save_random("taps.npy", {1, 8, 3}, real32);
  save_random("twiddle.npy", {1, 1, 4, 8, 2, 2}, real32);
  check_slabs("rfft {}");
  check_slabs("convolve {} taps.npy");
  check_slabs("butterfly twiddle.npy {} --stride increasing");
  save_both_orders(write_npy_as_half);
  check_slabs("hadamard {}", 0x1p-11);
}

TEST_CASE_FIXTURE(Sandbox, "slabs go through pipes, and one that ends early leaves the old file") {
  save_random("in.npy", two_slabs, real32);
  succeed("papilio hadamard in.npy out.npy");
  succeed("cat in.npy | papilio hadamard /dev/stdin /dev/stdout | cmp - out.npy");

  write_file("out.npy", {"precious"});
  check_refusal("head -c 9000128 in.npy | papilio hadamard /dev/stdin out.npy", 2,
                "ends after 9000000 of its 10240512 bytes");
  CHECK(read_text("out.npy") == "precious");
  CHECK_FALSE(contains(succeed("ls -A"), ".papilio-"));
}

TEST_CASE_FIXTURE(Sandbox, "a signal ends a command that waits for a slab, and leaves no draft") {
  save_random("in.npy", two_slabs, real32);
  // The second slab is read only once there is a draft, and it outlasts the pipe's buffer.
  CHECK(succeed("mkfifo pipe; env papilio hadamard pipe out.npy & exec 3>pipe; "
                "head -c 10000000 in.npy >&3; kill $!; wait $!; echo $?") == "143\n");
  CHECK_FALSE(contains(succeed("ls -A"), ".papilio-"));
  CHECK_FALSE(std::filesystem::exists("out.npy"));
}

TEST_CASE_FIXTURE(Sandbox, "a command under nohup outlives a hang-up, even once it has compiled") {
  save_random("in.npy", two_slabs, real32);
  CHECK(succeed("trap '' HUP; mkfifo pipe; "
                "env PAPILIO_CACHE_MIB=0 POCL_KERNEL_CACHE=0 papilio hadamard pipe out.npy & exec "
                "3>pipe; "
                "head -c 10000000 in.npy >&3; kill -HUP $!; tail -c +10000001 in.npy >&3; "
                "exec 3>&-; wait $!; echo $?") == "0\n");
  succeed("papilio hadamard in.npy expected.npy && cmp out.npy expected.npy");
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
