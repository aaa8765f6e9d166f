#include <algorithm>
#include <cstdint>
#include <span>
#include <sstream>

#include <papilio/embed.hpp>
#include <papilio/error.hpp>

#include "codegen/files.hpp"
#include "codegen/kernel.hpp"
#include "codegen/preamble.hpp"
#include "codegen/private_names.hpp"
#include "codegen/table.hpp"
#include "plan/embedded.hpp"

namespace papilio::detail {
namespace {

/// What every OpenCL device offers, and many no more.
constexpr std::size_t most_constant_bytes = 64 << 10;

/// No #line is in it, so a compiler's messages about the code after it give true line numbers.
constexpr std::string_view outline = R"(// {name}, made by papilio.
// All {name}_GROUP_SIZE work-items call it with a __local {element} array of {name}_ARRAY_SIZE.
// It begins and ends with a barrier, and replaces the input at the array's start with the output.
#define {name}_GROUP_SIZE {group_size}
#define {name}_ARRAY_SIZE {array_size}
#define {prefix}NAME {name}
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Weverything"
{body}#pragma clang diagnostic pop
)";

void check_name(const std::string& name) {
  if (!is_identifier(name)) {
    throw InvalidArgument(fmt::format(
        "name is {:?}, but must be letters, digits and underscores, and not start with a digit",
        name));
  }
  if (is_predefined(name)) {
    throw InvalidArgument(fmt::format("name is {:?}, which OpenCL C reserves", name));
  }
}

/// A table mixes reals and positions, and as words it keeps every bit.
std::string words_of(const std::vector<std::byte>& table) {
  if (table.size() > most_constant_bytes) {
    throw Unsupported(fmt::format(
        "the tables take {} bytes of constant memory, but a program can count on only {}",
        table.size(), most_constant_bytes));
  }
  std::vector<std::uint32_t> words(std::max<std::size_t>(table.size() / sizeof(std::uint32_t), 1));
  std::ranges::copy(table, std::as_writable_bytes(std::span(words)).begin());
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i)
    text += fmt::format("{}{:#x},", i % 8 == 0 ? "\\\n" : "", words[i]);
  return text;
}

std::string scales_of(const Pass& pass) {
  std::string text;
  for (const auto& [re, im] : {pass.load_scales, pass.store_scales})
    text += fmt::format("{{{0:a}{2}, {1:a}{2}}}, ", static_cast<double>(re),
                        static_cast<double>(im), pass.scalar == Scalar::f64 ? "" : "f");
  return text;
}

std::string without_idle_lines(const std::string& text) {
  std::istringstream lines(text);
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty() && !line.starts_with("#line")) kept += line + '\n';
  }
  return kept;
}

EmbeddedFunction write_function(const EmbeddedPass& embedded, const std::string& name) {
  const Pass& pass = embedded.pass;
  Source source;
  begin_passes(source, {&pass, 1}, {.data = "__local", .table = "__constant"});
  source.include(files::embedded_rounds);
  Table table(pass);
  const std::string rounds = write_rounds(pass, "round", source, table).rounds;
  const std::vector<std::byte> entries = table.take();

  Sizes fills;
  for (const GridDimension& dimension : pass.grid) fills.push_back(dimension.length);
  const std::string element =
      fmt::format("{}{}", real_type(pass.scalar), embedded.element.complex ? "2" : "");
  source.instantiate({files::embedded}, {{"ELEMENT", element},
                                         {"ROUNDS", rounds},
                                         {"WORDS", words_of(entries)},
                                         {"ALIGNMENT", embedded.alignment},
                                         {"FILLS", fmt::format("{}", fmt::join(fills, ", "))},
                                         {"SCALES", scales_of(pass)},
                                         {"HAS_WEIGHTS", embedded.has_weights},
                                         {"HAS_BIAS", pass.takes<Bias>()}});

  const std::string prefix = name + "_papilio_";
  const std::string body = without_idle_lines(with_private_names(source.text(), prefix));
  return {.source = fmt::format(outline, fmt::arg("name", name), fmt::arg("element", element),
                                fmt::arg("group_size", pass.group_size),
                                fmt::arg("array_size", embedded.elements),
                                fmt::arg("prefix", prefix), fmt::arg("body", body)),
          .group_size = pass.group_size,
          .array_size = embedded.elements,
          .local_bytes = embedded.bytes(),
          .constant_bytes = entries.size()};
}

template <typename Problem>
EmbeddedFunction embed_any(const Problem& problem, const DeviceLimits& limits,
                           const Embedding& embedding) {
  check_name(embedding.name);
  const Schedule schedule = make_schedule(problem, request_one_tile(limits, embedding));
  return write_function(embed_pass(schedule, limits, embedding.group_size), embedding.name);
}

}  // namespace
}  // namespace papilio::detail

namespace papilio {

EmbeddedFunction embed(const Fft& problem, const DeviceLimits& limits, const Embedding& embedding) {
  return detail::embed_any(problem, limits, embedding);
}

EmbeddedFunction embed(const Rfft& problem, const DeviceLimits& limits,
                       const Embedding& embedding) {
  return detail::embed_any(problem, limits, embedding);
}

EmbeddedFunction embed(const Dct& problem, const DeviceLimits& limits, const Embedding& embedding) {
  return detail::embed_any(problem, limits, embedding);
}

EmbeddedFunction embed(const Dst& problem, const DeviceLimits& limits, const Embedding& embedding) {
  return detail::embed_any(problem, limits, embedding);
}

EmbeddedFunction embed(const Hadamard& problem, const DeviceLimits& limits,
                       const Embedding& embedding) {
  return detail::embed_any(problem, limits, embedding);
}

EmbeddedFunction embed(const Butterfly& problem, const DeviceLimits& limits,
                       const Embedding& embedding) {
  if (embedding.direction != Direction::forward) {
    throw InvalidArgument(
        "direction is backward, but an embedded layer runs forward only; for its input's gradient, "
        "embed the layer with transpose and conjugate set");
  }
  Embedding tuned = embedding;
  tuned.tuning.lanes = embedding.tuning.lanes.value_or(detail::full_lanes(problem));
  return detail::embed_any(problem, limits, tuned);
}

}  // namespace papilio
