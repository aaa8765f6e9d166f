#include "cli/command_line.hpp"
#include "compare/peers.hpp"
#include "found_peers.hpp"

namespace papilio::tools {
namespace {

void define_compare(CLI::App& app) {
  app.description("Times and checks papilio beside other libraries");
  // The build lists the peers that it found: vkfft_library(), clfft_library() and so on.
  define_bench(app, {papilio_library(), PAPILIO_PEERS, dense_library()});
}

}  // namespace
}  // namespace papilio::tools

int main(int argc, char** argv) {
  return papilio::tools::run_program("papilio-compare", argc, argv, papilio::tools::define_compare);
}
