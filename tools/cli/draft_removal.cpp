#include "cli/draft_removal.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace papilio::tools {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): all that a handler can reach.
std::atomic<const char*> draft_path = nullptr;

/// It acts at once, since the program may be waiting on a pipe.
void remove_draft_and_end(int number) {
  if (const char* const path = draft_path) unlink(path);
  (void)std::signal(number, SIG_DFL);
  (void)std::raise(number);
}

}  // namespace

DraftRemoval::DraftRemoval(const io::OutputFile& file) {
  const auto& draft = file.draft();
  if (!draft) return;
  draft_path = draft->path().c_str();
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, remove_draft_and_end) == SIG_IGN) (void)std::signal(number, SIG_IGN);
  }
}

DraftRemoval::~DraftRemoval() { draft_path = nullptr; }

}  // namespace papilio::tools
