#include "codegen/accesses.hpp"

#include <algorithm>

#include <papilio/data.hpp>

#include "codegen/files.hpp"
#include "codegen/footprint.hpp"
#include "codegen/preamble.hpp"
#include "plan/runs.hpp"

namespace papilio::detail {
namespace {

std::string text_of_edges(const std::vector<Bound>& edges) {
  std::string text;
  for (const Bound& edge : edges)
    text += fmt::format("BELOW({}, FILLED({})) ", Constant("", edge.index).text, edge.limit);
  return text;
}

std::string text_of(const std::vector<Bound>& bounds, std::size_t part) {
  std::string text;
  for (const auto& [index, limit, floor, imaginary_step] : bounds) {
    const std::string layout = Constant("", index).text;
    text += fmt::format("BELOW({}, {} - {}) ", layout, limit, part * imaginary_step);
    if (floor > part * imaginary_step)
      text += fmt::format("FROM({}, {}) ", layout, floor - part * imaginary_step);
  }
  return text;
}

bool cuts_butterflies(const Bound& edge) {
  return evaluate(edge.index, Counter::value, 1) + evaluate(edge.index, Counter::lane, 1) > 0;
}

/// A GPU that walks has too few work-items to hide the wait for memory. One load of each array
/// does it.
bool prefetches(const Pass& pass, const Access& access) {
  if (pass.cpu) return false;
  if (pass.ahead > 0) return access.side == Side::source;
  return pass.tour && access.side != Side::target && &access == pass.find(access.side);
}

/// Calls `write_part` for each part that moves by itself, under the constants of address.cl.
template <typename WritePart>
void for_each_part(RoundText& text, const Access& access, bool loads, const WritePart& write_part) {
  for (std::size_t part = 0; part < (access.imaginary == Imaginary::absent ? 1 : 2); ++part) {
    text.source.open(text.constants_of(access.view, access.along));
    text.source.open({{"LOADS", loads},
                      {"PARTS", access.parts},
                      {"PART", part},
                      {"OFFSET", access.offset},
                      {"SHIFT", part * access.imaginary_shift},
                      {"ALONG", access.along},
                      {"POSITIONS", access.positions},
                      {"BOUNDS", text_of(access.bounds, part)},
                      {"EDGES", text_of_edges(access.edges)},
                      {"MAY_STRADDLE", text.round.joined > 1 ||
                                           std::ranges::any_of(access.edges, cuts_butterflies)}});
    write_part(part);
    text.source.close();
    text.source.close();
  }
}

void write_global(RoundText& text, const Access& access, std::size_t part) {
  const bool own_plane = part == 1 && access.imaginary == Imaginary::own_plane;
  const std::string_view side = name_of(access.side);
  const std::size_t width = access.run * access.parts;
  const bool in_blocks = moves_in_blocks(access, text.pass.lanes, text.pass.cpu);
  const std::size_t vector = in_blocks ? text.pass.lanes : width;
  const std::size_t scalar_bytes = ElementType{access.scalar}.bytes();
  text.add_step(
      {files::address, files::transpose, files::blocks, files::run, files::global},
      {{"POINTER", fmt::format("{}{}", side, own_plane ? "_imaginary" : "")},
       {"SIDE", side},
       {"FORMAT", format_of(access.scalar)},
       {"PREFETCHES", prefetches(text.pass, access)},
       {"STREAMS", access.streams},
       {"FOLDS", text.pass.cpu && folds_lanes(access)},
       {"RUN", access.run},
       {"RUN_STEP", access.run_step},
       {"WIDTH", width},
       {"IN_BLOCKS", in_blocks},
       {"ALIGNMENT", text.pass.cpu ? 1 : std::min(vector * scalar_bytes, gpu_vector_bytes)},
       {"MAY_BE_MISALIGNED", !text.pass.cpu && vector > access.alignment}});
}

}  // namespace

void write_access(RoundText& text, const Access& access, bool loads) {
  for_each_part(text, access, loads, [&](std::size_t part) {
    if (access.is_global()) {
      write_global(text, access, part);
    } else if (access.is_local()) {
      text.add_step({files::address, files::local},
                    {{"START", access.start}, {"N_PLANES", text.pass.planes(access)}});
    } else {
      text.add_step({files::address, files::registers}, {{"START", access.start}});
    }
  });
}

void write_hook(RoundText& text, const Access& access, bool loads) {
  if (!access.numbers) return;
  const std::string before = text.steps;
  std::string real_part;
  for_each_part(text, *access.numbers, loads, [&](std::size_t /*part*/) {
    text.steps = before;
    real_part = text.add_step({files::address, files::hook},
                              {{"HOOK", loads ? "papilio_load_hook" : "papilio_store_hook"},
                               {"FIRST", static_cast<std::ptrdiff_t>(access.numbers->start)},
                               {"REAL_PART", real_part},
                               {"PERIOD", access.hook_period},
                               {"TAKES_COMPLEX", access.hook_takes_complex},
                               {"GIVES_COMPLEX", loads || !text.pass.hooks->stores_real}});
  });
}

void write_prefetches(RoundText& text) {
  const auto number = static_cast<std::size_t>(&text.round - text.pass.rounds.data());
  for (const Side side : sides) {
    const Access* access = text.pass.find(side);
    if (access == nullptr) continue;
    const auto [offsets, lines] = footprint_of(*access);
    if (lines == 0) continue;
    const std::size_t part = ceil_div(lines, text.pass.rounds.size());
    text.add_step({files::prefetch}, {{"POINTER", name_of(side)},
                                      {"STREAMS", access->streams},
                                      {"LINES", offsets},
                                      {"FIRST_LINE", number * part},
                                      {"N_EACH", ceil_div(part, text.round.butterflies)}});
  }
}

}  // namespace papilio::detail
