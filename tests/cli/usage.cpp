#include <sys/resource.h>

#include <csignal>

#include <fmt/format.h>
#include <papilio/error.hpp>

#include "harness.hpp"
#include "io/output_file.hpp"

namespace papilio::tools::testing {
namespace {

TEST_CASE_FIXTURE(Sandbox, "help succeeds, and every command takes --device") {
  for (const char* command : {"devices", "bench", "explain", "fft", "rfft", "irfft", "dct", "dst",
                              "hadamard", "butterfly"}) {
    CHECK(contains(succeed("papilio --help"), command));
    CHECK(contains(succeed(fmt::format("papilio {} --help", command)), "--device"));
  }
}

TEST_CASE_FIXTURE(Sandbox, "bad usage or input names its cause and leaves the output alone") {
  save_random("in.npy", {3, 8}, real32);
  save_random("odd.npy", {3, 6}, real32);
  save_random("column.npy", {3, 1}, real32);
  save_random("long.npy", {9}, real32);
  save_random("complex.npy", {8}, complex32);
  save_random("w.npy", {1, 1, 3, 4, 2, 2}, real32);
  write_file("out", {"precious"});
  for (const auto& [arguments, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"", "command is required"},
           {"ftt", "ftt"},
           {"fft in.npy", "OUT"},
           {"fft in.npy out --norm unitary", "unitary"},
           {"fft in.npy out --axes 2", "2 axes"},
           {"fft in.npy out --axes x", "--axes"},
           {"fft in.npy out --axes ''", "--axes"},
           {"fft in.npy out --device no-such-device", "no-such-device"},
           {"fft in.npy missing/out", "folder does not exist"},
           {"fft in.npy .", "name a file"},
           {"fft in.npy out --axes 1,-1", "twice"},
           {"rfft complex.npy out", "use fft"},
           {"irfft column.npy out", "give --length"},
           {"irfft complex.npy out --length 0", "--length"},
           {"dct complex.npy out --axes 1", "1 axis"},
           {"dct column.npy out --type 1", "DCT-I needs 2"},
           {"dst in.npy out --type 5", "--type"},
           {"hadamard odd.npy out", "outer"},
           {"hadamard complex.npy out", "complex"},
           {"hadamard in.npy out --group 0", "--group"},
           {"hadamard in.npy out --group 16", "does not divide"},
           {"butterfly w.npy in.npy out", "--stride"},
           {"butterfly in.npy in.npy out --stride increasing", "a twiddle has"},
           {"butterfly w.npy long.npy out --stride increasing", "needs (1, 1, 4, 8, 2, 2)"},
           {"butterfly w.npy in.npy out --stride increasing --out-size 9", "needs (2, 1, 3, 4"},
           {"butterfly w.npy in.npy out --stride increasing --out-size -1", "--out-size"},
           {"butterfly w.npy in.npy out --stride increasing --bias odd.npy", "the bias"},
           {"bench --json out fft:f32", "OP:TYPE:SHAPE"},
           {"bench --json out rfft:f32:8:in-place", "rfft is timed only out of place"},
           {"tune fft:f32:8:in-place", "timed out of place"},
           {"explain fft:f32:8:in-place", "leave out in-place"},
           {"bench --json out dft:f32:8", "unknown operation 'dft'"},
           {"bench --json out fft:i8:8", "unknown type 'i8'"},
           {"bench --json out fft:f32:8x", "'' is not a count"},
           {"bench --json out fft:f32:8:0", "'0' is not a count"},
           {"bench --json out fft:f32:4294967296:4294967296", "more than 2^40"},
           {"bench --json out hadamard:f32:8x8", "one length"},
           {"bench --json out hadamard:f32:6:1", "outer"},
           {"bench --json out butterfly-grad:f32:8x8", "one length"},
           {"bench --json out --suite slow", "slow"},
           {"bench --json out --libraries mkl", "mkl"},
           {"bench --json missing/out", "folder does not exist"},
           {"explain", "CASE"},
       }) {
    check_refusal(fmt::format("papilio {}", arguments), 2, cause);
    CHECK(read_text("out") == "precious");
  }
}

TEST_CASE_FIXTURE(Sandbox, "without an OpenCL platform every command says so") {
  save_random("in.npy", {8}, real32);
  std::filesystem::create_directory("no-vendors");
  for (const char* arguments : {"devices", "bench", "explain fft:f32:8", "fft in.npy out.npy"}) {
    check_refusal(
        fmt::format("env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS=no-vendors papilio {}", arguments), 1,
        "OpenCL");
  }
}

TEST_CASE_FIXTURE(Sandbox, "an output keeps its links and permissions, and may be a pipe") {
  save_random("in.npy", {3, 37}, complex32);
  succeed("echo old >real.npy; chmod 600 real.npy; ln -s real.npy link.npy");
  succeed("papilio fft in.npy link.npy && test -L link.npy");
  CHECK(succeed("stat -c %a real.npy") == "600\n");
  CHECK(succeed("cat in.npy | papilio fft /dev/stdin /dev/stdout | cat") == read_text("real.npy"));
}

TEST_CASE_FIXTURE(Sandbox, "a write that fails halfway leaves the old file and no other") {
  write_file("out", {"precious"});
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{.rlim_cur = 1 << 20, .rlim_max = usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  CHECK_THROWS_WITH_AS(write_file("out", {std::string(2 << 20, 'x')}),
                       "cannot write out: File too large", Error);
  setrlimit(RLIMIT_FSIZE, &usual);

  CHECK(read_text("out") == "precious");
  CHECK(std::distance(std::filesystem::directory_iterator("."), {}) == 1);
}

}  // namespace
}  // namespace papilio::tools::testing
