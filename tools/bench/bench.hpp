#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/library.hpp"
#include "bench/suites.hpp"

namespace papilio::tools {

struct BenchOptions {
  std::vector<std::string> cases;
  std::optional<Suite> suite;  ///< Runs after the cases. With neither, the quick suite runs.
  unsigned seed = 1;           ///< Of the random suite.
  std::vector<std::string> libraries;  ///< When empty, all but those on request.
  bool tuned = false;                  ///< Whether papilio uses the winners that it remembers.
  bool lists = false;                  ///< Prints the cases, and runs none.
  std::optional<std::string> json;
  std::optional<std::string> svg;
};

/// Prints and flushes, so that a pipe or a log keeps up.
void print_now(const std::string& text);

/// Times and checks each case with each library, prints a table and writes the files.
/// If papilio fails a case, it finishes the table and then throws.
void run_bench(const std::string& device_selector, const BenchOptions& options,
               std::vector<Library> libraries);

}  // namespace papilio::tools
