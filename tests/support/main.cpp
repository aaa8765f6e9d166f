#include <cstdlib>

#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

int main(int argc, char** argv) {
  // Thousands of kernels that are used once would only crowd out the user's own.
  setenv("PAPILIO_CACHE_MIB", "0", 0);  // NOLINT(concurrency-mt-unsafe): there is one thread.
  setenv("PAPILIO_WINNERS", "off", 1);  // NOLINT(concurrency-mt-unsafe)
  return doctest::Context(argc, argv).run();
}
