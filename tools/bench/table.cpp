#include "bench/table.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "io/printable.hpp"

namespace papilio::tools {
namespace {

constexpr std::string_view labels = "{:{}}  {:13}  {}\n";
constexpr std::string_view columns = "{:>8}  {:>8}  {:>7}  {:>7}  {:>7}  {:>8}  {:>6}";

std::string three_digits(double value) {
  const int decimals = (value < 9.995 ? 1 : 0) + (value < 99.95 ? 1 : 0);
  return fmt::format("{:.{}f}", value, decimals);
}

std::string format_figures(const Case& work, const Figures& figures) {
  const auto moved = figures.batch * work.bytes_moved_per_row();
  return fmt::format(columns, figures.batch, format_seconds(figures.seconds),
                     three_digits(static_cast<double>(moved) / figures.seconds / 1e9),
                     fmt::format("{:.2f}", figures.copies()), fmt::format("{:.1e}", figures.error),
                     format_seconds(figures.plan_seconds),
                     figures.passes ? std::to_string(*figures.passes) : "-");
}

/// The fewest copies that any library in this role took, if one gave a right answer.
std::optional<double> best_copies(const CaseResults& entry, Role role) {
  std::optional<double> best;
  for (const auto& [library, figures, failure] : entry.results) {
    if (library.role != role || library.on_request || !figures) continue;
    best = std::min(figures->copies(), best.value_or(figures->copies()));
  }
  return best;
}

std::string format_mean(std::string_view peer, const std::vector<double>& ratios) {
  const double logs = std::transform_reduce(ratios.begin(), ratios.end(), 0.0, std::plus{},
                                            [](double ratio) { return std::log(ratio); });
  return fmt::format("  {:22}  {:7.2f}x  on {} case{}\n", peer,
                     std::exp(logs / static_cast<double>(ratios.size())), ratios.size(),
                     ratios.size() == 1 ? "" : "s");
}

}  // namespace

std::string format_seconds(double seconds) {
  if (seconds < 999.5e-6) return three_digits(seconds * 1e6) + " µs";
  if (seconds < 999.5e-3) return three_digits(seconds * 1e3) + " ms";
  return three_digits(seconds) + " s";
}

Table::Table(const std::vector<Case>& cases) {
  for (const Case& work : cases) case_width_ = std::max(case_width_, work.name.size());
}

std::string Table::heading(const Device& device, bool tuned) const {
  return fmt::format("{} ({})\n", printable(device.name), printable(device.platform)) +
         "copies: the time over that of a plain copy of the input; near 1 is the limit\n" +
         (tuned ? "papilio's plans are tuned, where a winner is remembered\n\n" : "\n") +
         fmt::format(
             labels, "case", case_width_, "library",
             fmt::format(columns, "batch", "time", "GB/s", "copies", "error", "plan", "passes"));
}

std::string Table::line(const Case& work, const Result& result) const {
  return fmt::format(
      labels, work.name, case_width_, result.library.name,
      result.figures ? format_figures(work, *result.figures) : printable(result.failure, "\n"));
}

std::string format_speedups(const Report& report) {
  std::map<std::string_view, std::vector<double>> over_peer;
  std::vector<double> over_opencl;
  for (const CaseResults& entry : report.cases) {
    const auto ours = best_copies(entry, Role::subject);
    if (!ours) continue;
    for (const auto& [library, figures, failure] : entry.results) {
      if (library.role == Role::subject || !figures) continue;
      over_peer[library.name].push_back(figures->copies() / *ours);
    }
    if (const auto theirs = best_copies(entry, Role::opencl_fft_peer)) {
      over_opencl.push_back(*theirs / *ours);
    }
  }
  if (over_peer.empty()) return "";
  std::string text = "\npapilio's speed-up, as a geometric mean, over\n";
  for (const auto& [peer, ratios] : over_peer) text += format_mean(peer, ratios);
  if (!over_opencl.empty()) text += format_mean("the faster OpenCL peer", over_opencl);
  return text;
}

}  // namespace papilio::tools
