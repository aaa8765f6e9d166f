#include "verify/report.hpp"

#include <fmt/core.h>

#include "bench/json.hpp"

namespace papilio::verify {
namespace {

using tools::Json;

Json json_of(const std::vector<Setback>& setbacks) {
  Json list = Json::array();
  for (const auto& [name, reason] : setbacks) list.push_back({{"case", name}, {"reason", reason}});
  return list;
}

}  // namespace

void Report::add(const std::string& name, Scalar scalar, const checks::Tally& tally) {
  Precision& precision = precisions[scalar];
  ++precision.problems;
  if (tally.error >= precision.error.value) precision.error = {tally.error, name};
  if (tally.share >= precision.share.value) precision.share = {tally.share, name};
}

std::size_t Report::problems() const {
  std::size_t count = 0;
  for (const auto& [scalar, precision] : precisions) count += precision.problems;
  return count;
}

std::string format_totals(const Report& report) {
  std::string text = "\ntype  problems  worst error  worst share of the bound\n";
  for (const auto& [scalar, precision] : report.precisions) {
    text += fmt::format("{:<4}  {:>8}  {:>11.2e}  {:.2f} in {}\n", checks::name_of(scalar),
                        precision.problems, precision.error.value, precision.share.value,
                        precision.share.name);
  }
  text += fmt::format("{} distinct problems, {} failed", report.problems(), report.failures.size());
  if (!report.skipped.empty()) text += fmt::format("; {} skipped", report.skipped.size());
  if (report.not_reached > 0) text += fmt::format("; {} not reached", report.not_reached);
  return text + '\n';
}

std::string format_json(const Report& report) {
  Json precisions = Json::object();
  for (const auto& [scalar, precision] : report.precisions) {
    precisions[std::string(checks::name_of(scalar))] = {{"problems", precision.problems},
                                                        {"worst_error", precision.error.value},
                                                        {"worst_error_case", precision.error.name},
                                                        {"worst_share", precision.share.value},
                                                        {"worst_share_case", precision.share.name}};
  }
  return tools::dump(
      {{"device", report.device},
       {"driver", report.driver},
       {"problems", report.problems()},
       {"not_reached", report.not_reached},
       {"lost_device_in", report.lost_device_in ? Json(*report.lost_device_in) : Json()},
       {"precisions", precisions},
       {"failures", json_of(report.failures)},
       {"skipped", json_of(report.skipped)}});
}

}  // namespace papilio::verify
