#include "bench/bench.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <papilio/error.hpp>

#include "bench/chart.hpp"
#include "bench/json.hpp"
#include "bench/table.hpp"
#include "bench/trial.hpp"
#include "io/output_file.hpp"

namespace papilio::tools {
namespace {

/// A line on the terminal that is erased when the object goes. Logs and pipes never see it.
class Progress {
 public:
  explicit Progress(const std::string& line) { show(line); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { show("\r\033[K"); }

 private:
  static void show(const std::string& text) {
    if (isatty(STDERR_FILENO)) std::fputs(text.c_str(), stderr);
  }
};

Report measure(const Device& device, const std::vector<Case>& cases,
               const std::vector<Library>& libraries, bool tuned) {
  Testbed testbed(device, tuned);
  Report report{.device = device, .tuned = tuned};
  const Table table(cases);
  print_now(table.heading(device, tuned));
  for (const Case& work : cases) {
    auto& results = report.cases.emplace_back(CaseResults{work}).results;
    Trial trial(testbed, work);
    for (const Library& library : libraries) {
      const std::size_t rows = library.rows(work, device);
      if (rows == 0) continue;
      {
        const Progress progress(fmt::format("[{}/{}] {} with {} ...", report.cases.size(),
                                            cases.size(), work.name, library.name));
        results.push_back(trial.run(library, rows));
      }
      print_now(table.line(work, results.back()));
    }
  }
  return report;
}

void require_success(const Report& report) {
  std::vector<std::string> failures;
  for (const auto& [work, results] : report.cases) {
    for (const Result& result : results) {
      if (result.library.role != Role::subject || result.figures) continue;
      failures.push_back(fmt::format("case '{}': {}", work.name, result.failure));
    }
  }
  if (!failures.empty()) throw Error(fmt::format("{}", fmt::join(failures, "\n")));
}

}  // namespace

void print_now(const std::string& text) {
  fmt::print("{}", text);
  std::fflush(stdout);
}

void run_bench(const std::string& device_selector, const BenchOptions& options,
               std::vector<Library> libraries) {
  std::vector<Case> cases;
  std::ranges::transform(options.cases, std::back_inserter(cases), parse_case);
  if (options.json) check_destination(*options.json);
  if (options.svg) check_destination(*options.svg);
  std::erase_if(libraries, [&](const Library& library) {
    return options.libraries.empty() ? library.on_request
                                     : std::ranges::count(options.libraries, library.name) == 0;
  });

  const Device device = find_device(device_selector);
  if (options.suite || cases.empty()) {
    std::ranges::move(suite_cases(options.suite.value_or(Suite::quick), device, options.seed),
                      std::back_inserter(cases));
  }
  if (options.lists) {
    for (const Case& work : cases) fmt::print("{}\n", work.name);
    return;
  }
  for (Case& work : cases) fill_batch(work, device);

  const Report report = measure(device, cases, libraries, options.tuned);
  print_now(format_speedups(report));
  require_success(report);
  if (options.json) write_file(*options.json, {format_json(report)});
  if (options.svg) write_file(*options.svg, {format_svg(report)});
}

}  // namespace papilio::tools
