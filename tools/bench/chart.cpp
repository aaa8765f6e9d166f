#include "bench/chart.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "bench/table.hpp"
#include "io/printable.hpp"

namespace papilio::tools {
namespace {

constexpr double width = 920;
constexpr double margin = 24;
constexpr double plot_left = 220;
constexpr double copy_length = 500;  // Of a bar that is as fast as a copy.
constexpr double longest_bar = 540;  // Data that stays in a cache can be faster still.
constexpr double plot_top = 128;
constexpr double bar_pitch = 17;
constexpr double case_gap = 12;

constexpr std::string_view style = R"(<style>
text { font: 12px system-ui, "DejaVu Sans", sans-serif; fill: #212529 }
.title { font-size: 18px; font-weight: bold }
.note { fill: #6c757d; font-size: 11px }
.case { text-anchor: end }
.tick { text-anchor: middle; fill: #6c757d; font-size: 11px }
line { stroke: #e9ecef }
.copy { stroke: #868e96; stroke-dasharray: 4 3 }
</style>
)";

/// XML has no way to write most control characters, or a byte that is not UTF-8.
std::string escape(std::string_view plain) {
  std::string xml;
  for (const char letter : printable(plain)) {
    if (std::string_view("<>&\"'").find(letter) != std::string_view::npos) {
      xml += fmt::format("&#{};", int{letter});
    } else {
      xml += letter;
    }
  }
  return xml;
}

std::string text(double x, double y, std::string_view kind, std::string_view xml) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' class='{}'>{}</text>\n", x, y, kind, xml);
}

std::string bar(double x, double baseline, double length, std::string_view colour) {
  return fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='13' rx='2' fill='{}'/>\n",
                     x, baseline - 11, length, colour);
}

std::string legend(const Report& report, double y) {
  std::string svg;
  std::set<std::string_view> shown;
  double x = margin;
  for (const CaseResults& entry : report.cases) {
    for (const auto& [library, figures, failure] : entry.results) {
      if (!shown.insert(library.name).second) continue;
      svg += bar(x, y, 13, library.colour) + text(x + 19, y, "", escape(library.name));
      x += 40 + 7 * static_cast<double>(library.name.size());
    }
  }
  return svg;
}

std::string grid(double bottom) {
  std::string svg;
  for (int percent = 0; percent <= 100; percent += 25) {
    const double x = plot_left + copy_length * percent / 100;
    svg += fmt::format("<line x1='{0:.1f}' x2='{0:.1f}' y1='{1}' y2='{2}' class='{3}'/>\n", x,
                       plot_top - 16, bottom, percent == 100 ? "copy" : "");
    svg += text(x, plot_top - 22, "tick", fmt::format("{}%", percent));
  }
  return svg;
}

std::string result_row(const Case& work, const Result& result, double y) {
  if (!result.figures) {
    const std::string summary = result.failure.substr(0, result.failure.find(':'));
    return text(plot_left + 6, y, "note",
                escape(fmt::format("{}: {}", result.library.name, summary)));
  }
  const double copies = result.figures->copies();
  const double length = std::clamp(copy_length / copies, 1.0, longest_bar);
  auto label = fmt::format("{:.2f} copies, {}", copies, format_seconds(result.figures->seconds));
  if (result.figures->batch != work.batch) {
    label += fmt::format(" for {} of {} rows", result.figures->batch, work.batch);
  }
  return bar(plot_left, y, length, result.library.colour) +
         text(plot_left + length + 6, y, "note", label);
}

}  // namespace

std::string format_svg(const Report& report) {
  std::string rows;
  double y = plot_top;
  for (const auto& [work, results] : report.cases) {
    rows += text(plot_left - 10, y, "case", escape(work.name));
    for (const Result& result : results) {
      rows += result_row(work, result, y);
      y += bar_pitch;
    }
    y += case_gap;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}'>\n"
      "{2}<rect width='100%' height='100%' fill='white'/>\n{3}{4}{5}{6}{7}</svg>\n",
      width, y, style, text(margin, 34, "title", escape(report.device.name)),
      text(margin, 54, "note", "Speed as a share of a plain copy of the input. Longer is faster."),
      legend(report, 80), grid(y - bar_pitch - case_gap / 2), rows);
}

}  // namespace papilio::tools
