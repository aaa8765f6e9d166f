#include "cli/draft_removal.hpp"

#include <unistd.h>

#include <array>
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

struct Handling {
  int number;
  void (*handler)(int);
};

/// A signal that the caller ignores, as under nohup, stays ignored.
Handling handling_of(int number) noexcept {
  struct sigaction inherited {};
  sigaction(number, nullptr, &inherited);
  return {number, inherited.sa_handler == SIG_IGN ? SIG_IGN : remove_draft_and_end};
}

// Settled before main(), since a driver's compiler installs handlers of its own.
const std::array<Handling, 3> handlers{handling_of(SIGINT), handling_of(SIGTERM),
                                       handling_of(SIGHUP)};

}  // namespace

DraftRemoval::DraftRemoval(const io::OutputFile& file) {
  const auto& draft = file.draft();
  if (!draft) return;
  draft_path = draft->path().c_str();
  for (const auto [number, handler] : handlers) (void)std::signal(number, handler);
}

DraftRemoval::~DraftRemoval() { draft_path = nullptr; }

}  // namespace papilio::tools
