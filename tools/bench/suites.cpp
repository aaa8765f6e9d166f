#include "bench/suites.hpp"

#include <array>
#include <span>

namespace papilio::tools {
namespace {

constexpr std::array quick{
    "fft:f32:256",  "fft:f32:4096",      "fft:f32:1048576",    "fft:f32:256x256",
    "fft:f64:1024", "hadamard:f32:1024", "butterfly:f32:1024",
};

constexpr std::array full{
    "fft:f32:64",          "fft:f32:256",        "fft:f32:1024",        "fft:f32:4096",
    "fft:f32:8192",        "fft:f32:16384",      "fft:f32:32768",       "fft:f32:65536",
    "fft:f32:262144",      "fft:f32:1048576",    "fft:f32:16777216",    "fft:f32:32x32",
    "fft:f32:64x64",       "fft:f32:128x128",    "fft:f32:256x256",     "fft:f32:1024x1024",
    "fft:f32:4096x4096",   "fft:f32:16x16x16",   "fft:f32:32x32x32",    "fft:f32:128x128x128",
    "fft:f32:256x256x256", "fft:f64:1024",       "fft:f64:4096",        "fft:f64:1048576",
    "fft:f64:128x128x128", "butterfly:f32:64",   "butterfly:f32:256",   "butterfly:f32:1024",
    "butterfly:f32:2048",  "butterfly:f32:4096", "butterfly:f32:16384", "butterfly:f32:65536",
    "hadamard:f32:128",    "hadamard:f32:1024",  "hadamard:f32:4096",   "hadamard:f32:16384",
    "hadamard:f32:32768",
};

}  // namespace

std::vector<Case> suite_cases(Suite suite, const Device& device) {
  using Names = std::span<const char* const>;
  std::vector<Case> cases;
  for (const char* name : suite == Suite::full ? Names(full) : Names(quick)) {
    Case work = parse_case(name);
    if (work.scalar != Scalar::f64 || device.limits.fp64) cases.push_back(std::move(work));
  }
  return cases;
}

}  // namespace papilio::tools
