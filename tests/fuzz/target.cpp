#include "target.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

#include <fmt/core.h>

#include <papilio/error.hpp>

namespace papilio::fuzz {

void require(bool claim, std::string_view what) {
  if (claim) return;
  fmt::print(stderr, "It is not true that {}.\n", what);
  std::abort();
}

std::string file_of(std::string_view content) {
  static const int file = memfd_create("input", 0);
  require(ftruncate(file, 0) == 0 &&
              pwrite(file, content.data(), content.size(), 0) == std::ssize(content),
          "the input was written");
  return fmt::format("/proc/self/fd/{}", file);
}

}  // namespace papilio::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    papilio::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const papilio::InvalidArgument&) {  // Both are proper refusals.
  } catch (const papilio::Unsupported&) {
  }
  return 0;
}
