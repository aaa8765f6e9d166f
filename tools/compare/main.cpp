#include <pthread.h>

#include "cli/command_line.hpp"
#include "compare/peers.hpp"
#include "found_peers.hpp"

namespace papilio::tools {
namespace {

/// PoCL keeps the private arrays of a whole work-group on a thread's stack, and those of VkFFT's
/// long real transforms overflow the usual 8 MiB.
void enlarge_thread_stacks() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{128} << 20);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

void define_compare(CLI::App& app) {
  app.description("Times and checks papilio beside other libraries");
  // The build lists the peers that it found: vkfft_library(), clfft_library() and so on.
  define_bench(app, {papilio_library(), papilio_c_library(), papilio_host_library(), PAPILIO_PEERS,
                     dense_library()});
}

}  // namespace
}  // namespace papilio::tools

int main(int argc, char** argv) {
  papilio::tools::enlarge_thread_stacks();
  return papilio::tools::run_program("papilio-compare", argc, argv, papilio::tools::define_compare);
}
