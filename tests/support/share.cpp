#include "support/share.hpp"

#include <cstddef>
#include <cstdlib>
#include <sstream>

#include <doctest/doctest.h>

namespace papilio::test {

bool takes_next_job() {
  const char* const setting = std::getenv("PAPILIO_SHARD");
  std::istringstream text(setting != nullptr ? setting : "0/1");
  std::size_t shard = 0;
  std::size_t shards = 0;
  char slash = 0;
  text >> shard >> slash >> shards;
  if (slash != '/' || shard >= shards) FAIL("PAPILIO_SHARD must be i/n, with i below n");

  static std::size_t jobs = 0;
  const std::size_t job = jobs++;
  // Each round of jobs starts at the next process, so that none gets all the odd lengths.
  return (job + job / shards) % shards == shard;
}

}  // namespace papilio::test
