#include "cli/tune.hpp"

#include <fmt/format.h>

#include "bench/bench.hpp"
#include "bench/json.hpp"
#include "bench/operations.hpp"
#include "bench/table.hpp"
#include "io/output_file.hpp"
#include "io/printable.hpp"
#include "tune/fields.hpp"

namespace papilio::tools {
namespace {

Case tunable_case(const std::string& name) {
  Case work = parse_case(name);
  const Family family = work.operation->family;
  if (family == Family::monarch || family == Family::windowed) {
    throw InvalidArgument(
        fmt::format("case '{}': Monarch layers and plans with hooks cannot be tuned", name));
  }
  if (work.in_place) {
    throw InvalidArgument(fmt::format(
        "case '{}': a plan is timed out of place, and its winner also serves in place", name));
  }
  return work;
}

std::string format_result(const TuneResult& result) {
  std::string text = fmt::format("  default  {}\n  tried    {} candidates, {} wrong{}\n",
                                 format_seconds(result.default_seconds), result.candidates,
                                 result.wrong, result.finished ? "" : ", until the time ran out");
  if (result.tuning == Tuning{}) {
    text += "  winner   none beat the default by more than the noise\n";
  } else {
    text +=
        fmt::format("  winner   {}, {:.2f}x: {}\n  kept in  {}\n", format_seconds(result.seconds),
                    result.default_seconds / result.seconds, detail::describe(result.tuning),
                    result.file.empty() ? "no file: winners are off" : printable(result.file));
  }
  return text;
}

Json json_of(const Case& work, std::string_view direction, const TuneResult& result) {
  return {{"case", work.name},
          {"batch", work.batch},
          {"direction", direction},
          {"default_seconds", result.default_seconds},
          {"seconds", result.seconds},
          {"tuning", Json(detail::json_of(result.tuning))},
          {"candidates", result.candidates},
          {"wrong", result.wrong},
          {"finished", result.finished},
          {"file", result.file.empty() ? Json() : Json(result.file)}};
}

}  // namespace

void run_tune(const std::string& device_selector, const TuneCommand& options) {
  std::vector<Case> cases;
  std::ranges::transform(options.cases, std::back_inserter(cases), tunable_case);
  if (options.json) check_destination(*options.json);
  const Engine engine(find_device(device_selector));
  print_now(fmt::format("{}\n", printable(engine.device().name)));

  Json results = Json::array();
  for (Case& work : cases) {
    fill_batch(work, engine.device());
    const BoundPlan bound = work.operation->plan(engine, work, work.operation->weights(work));
    const auto tune = [&](Direction direction) {
      const char* const other = work.runs_backward() ? "backward" : "inverse";
      const char* const name = direction == Direction::forward ? "forward" : other;
      print_now(fmt::format("\n{}, batch {}, {}\n", work.name, work.batch, name));
      const TuneResult result = std::get<Plan>(bound.plan).tune({options.seconds, direction});
      print_now(format_result(result));
      results.push_back(json_of(work, name, result));
    };
    if (work.operation->family == Family::step) tune(Direction::forward);
    tune(bound.direction);
  }
  if (options.json)
    write_file(*options.json, {dump({{"device", engine.device().name}, {"results", results}})});
}

}  // namespace papilio::tools
