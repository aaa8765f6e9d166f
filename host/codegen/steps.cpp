#include "codegen/steps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <papilio/data.hpp>

#include "codegen/files.hpp"
#include "codegen/footprint.hpp"
#include "codegen/preamble.hpp"
#include "plan/arithmetic.hpp"
#include "plan/runs.hpp"

namespace papilio::detail {
namespace {

std::string literal(long double value, Scalar scalar) {
  return scalar == Scalar::f64 ? fmt::format("{:#}", static_cast<double>(value))
                               : fmt::format("{:#}f", static_cast<float>(value));
}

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

class RoundWriter {
 public:
  RoundWriter(const Pass& pass, const Round& round, const std::string& name, Source& source,
              Table& table)
      : pass_(pass), round_(round), name_(name), source_(source), table_(table) {}

  void write() {
    source_.open({{"RADIX", round_.radix},
                  {"N_BUTTERFLIES", round_.butterflies},
                  {"N_LOCAL_BUTTERFLIES", round_.local_butterflies},
                  {"N_HELD", round_.held},
                  {"N_JOINED", round_.joined},
                  {"BLOCK", round_.block}});
    if (pass_.cpu) write_prefetches();
    write(round_.source, true);
    const std::string load = std::exchange(steps_, {});
    if (round_.activations) write(*round_.activations, true);
    const std::string recall = std::exchange(steps_, {});
    write_hook(round_.source, true);
    for (const Step& step : round_.steps) {
      std::visit([&](const auto& operation) { write(operation, step); }, step.operation);
    }
    write_hook(round_.target, false);
    write(round_.target, false);
    add_round(name_, load, recall, steps_);
    if (round_.activations) {
      add_round(name_ + "_open", "", "", openings_);
      add_round(name_ + "_close", "", "", closings_);
    }
    source_.close();
  }

 private:
  void add_round(const std::string& name, const std::string& load, const std::string& recall,
                 const std::string& steps) {
    source_.instantiate({files::round},
                        {{"ROUND", name},
                         {"LOAD", load},
                         {"HAS_OPERANDS", round_.accesses().size() > 2},
                         {"RECALL", recall},
                         {"BETWEEN", round_.overwrites || round_.loads_first ? "BARRIER" : ""},
                         {"STEPS", steps}});
  }

  std::string add_step(std::initializer_list<File> files, std::vector<Constant> constants) {
    std::string function = fmt::format("{}_{}{}", name_, std::rbegin(files)->name, ++count_);
    constants.emplace_back("STEP", function);
    source_.instantiate(files, constants);
    steps_ += fmt::format("APPLY({}) ", function);
    return function;
  }

  /// A step that sums, and so has work before a group's first tile and after its last.
  void add_summing(std::initializer_list<File> files, std::vector<Constant> constants,
                   const Step& step) {
    constants.emplace_back("SUMS", step.sums);
    const std::string function = add_step(files, std::move(constants));
    openings_ += fmt::format("APPLY({}_open) ", function);
    closings_ += fmt::format("APPLY({}_close) ", function);
  }

  void write(const Access& access, bool loads) {
    for_each_part(access, loads, [&](std::size_t part) {
      if (access.is_global()) {
        write_global(access, part);
      } else if (access.is_local()) {
        add_step({files::address, files::local},
                 {{"START", access.start}, {"N_PLANES", pass_.planes(access)}});
      } else {
        add_step({files::address, files::registers}, {{"START", access.start}});
      }
    });
  }

  /// Calls `write_part` for each part that moves by itself, under the constants of address.cl.
  template <typename WritePart>
  void for_each_part(const Access& access, bool loads, const WritePart& write_part) {
    for (std::size_t part = 0; part < (access.imaginary == Imaginary::absent ? 1 : 2); ++part) {
      source_.open(constants_of(access.view, access.along));
      source_.open({{"LOADS", loads},
                    {"PARTS", access.parts},
                    {"PART", part},
                    {"OFFSET", access.offset},
                    {"SHIFT", part * access.imaginary_shift},
                    {"ALONG", access.along},
                    {"POSITIONS", access.positions},
                    {"BOUNDS", text_of(access.bounds, part)},
                    {"EDGES", text_of_edges(access.edges)},
                    {"MAY_STRADDLE",
                     round_.joined > 1 || std::ranges::any_of(access.edges, cuts_butterflies)}});
      write_part(part);
      source_.close();
      source_.close();
    }
  }

  void write_global(const Access& access, std::size_t part) {
    const bool own_plane = part == 1 && access.imaginary == Imaginary::own_plane;
    const std::string_view side = name_of(access.side);
    const std::size_t width = access.run * access.parts;
    const bool in_blocks = moves_in_blocks(access, pass_.lanes, pass_.cpu);
    const std::size_t vector = in_blocks ? pass_.lanes : width;
    const std::size_t scalar_bytes = ElementType{access.scalar}.bytes();
    add_step({files::address, files::transpose, files::blocks, files::run, files::global},
             {{"POINTER", fmt::format("{}{}", side, own_plane ? "_imaginary" : "")},
              {"SIDE", side},
              {"FORMAT", format_of(access.scalar)},
              {"PREFETCHES", prefetches(access)},
              {"STREAMS", access.streams},
              {"FOLDS", pass_.cpu && folds_lanes(access)},
              {"RUN", access.run},
              {"RUN_STEP", access.run_step},
              {"WIDTH", width},
              {"IN_BLOCKS", in_blocks},
              {"ALIGNMENT", pass_.cpu ? 1 : std::min(vector * scalar_bytes, gpu_vector_bytes)},
              {"MAY_BE_MISALIGNED", !pass_.cpu && vector > access.alignment}});
  }

  /// Each round takes an equal part of the next tile's lines.
  void write_prefetches() {
    const auto number = static_cast<std::size_t>(&round_ - pass_.rounds.data());
    for (const Side side : sides) {
      const Access* access = pass_.find(side);
      if (access == nullptr) continue;
      const auto [offsets, lines] = footprint_of(*access);
      if (lines == 0) continue;
      const std::size_t part = ceil_div(lines, pass_.rounds.size());
      add_step({files::prefetch}, {{"POINTER", name_of(side)},
                                   {"STREAMS", access->streams},
                                   {"LINES", offsets},
                                   {"FIRST_LINE", number * part},
                                   {"N_EACH", ceil_div(part, round_.butterflies)}});
    }
  }

  void write_hook(const Access& access, bool loads) {
    if (!access.numbers) return;
    const std::string before = steps_;
    std::string real_part;
    for_each_part(*access.numbers, loads, [&](std::size_t /*part*/) {
      steps_ = before;
      real_part = add_step({files::address, files::hook},
                           {{"HOOK", loads ? "papilio_load_hook" : "papilio_store_hook"},
                            {"FIRST", static_cast<std::ptrdiff_t>(access.numbers->start)},
                            {"REAL_PART", real_part},
                            {"PERIOD", access.hook_period},
                            {"TAKES_COMPLEX", access.hook_takes_complex},
                            {"GIVES_COMPLEX", loads || !pass_.hooks->stores_real}});
    });
  }

  /// A GPU that walks has too few work-items to hide the wait for memory. One load of each array
  /// does it.
  [[nodiscard]] bool prefetches(const Access& access) const {
    if (pass_.cpu) return false;
    if (pass_.ahead > 0) return access.side == Side::source;
    return pass_.tour && access.side != Side::target && &access == pass_.find(access.side);
  }

  std::vector<Constant> constants_of(const View& view, const Layout& index) {
    const std::size_t list = view.kind == View::listed ? table_.add(view, index) : 0;
    return {
        {"VIEW", view.name()},
        {"VIEW_SETTINGS", fmt::format("{}, {}, {}, {}, {}, {}, {}, {}", view.length, view.extent,
                                      view.step, view.period, view.reversed, view.alternating,
                                      literal(view.edge, pass_.scalar), list)}};
  }

  /// The constants of dft.cl and unity.cl.
  [[nodiscard]] std::vector<Constant> dft_part(std::size_t prime, std::size_t stages) const {
    const std::size_t length = product(Sizes(stages, prime));
    std::string roots;
    for (std::size_t k = 0; k < length; ++k) {
      const auto root = root_of_unity(k, length);
      const long double tangent = root.real() != 0 ? root.imag() / root.real() : 0;
      roots += fmt::format("{{{}, {}, {}}}, ", literal(root.real(), pass_.scalar),
                           literal(root.imag(), pass_.scalar), literal(tangent, pass_.scalar));
    }
    return {{"PRIME", prime}, {"N_STAGES", stages}, {"LENGTH", length}, {"ROOTS", roots}};
  }

  void write(const Dft& dft, const Step& step) {
    const Sizes primes = prime_factors(round_.radix);
    if (dft.twiddle) {
      Sizes powers;
      for (std::size_t power = round_.radix / 2; power > 0; power /= 2) powers.push_back(power);
      source_.open(table_.add({1, 0, dft.twiddle->length}, step.index, powers));
      source_.open({{"FREQUENCY", step.index}});
      add_step({files::roots, files::unity, files::mix_twiddled, files::dft},
               dft_part(2, primes.size()));
      source_.close();
      source_.close();
      return;
    }
    for (auto first = primes.begin(); first != primes.end();) {
      const auto end = std::upper_bound(first, primes.end(), *first);
      add_step({files::unity, *first == 2 ? files::mix : files::mix_odd, files::dft},
               dft_part(*first, static_cast<std::size_t>(end - first)));
      first = end;
    }
  }

  void write(const Twiddle& twiddle, const Step& step) {
    const Layout& frequency = step.index;
    // A load costs a GPU more than a product, and two loads and a product cost anyone more.
    const std::size_t count = largest(frequency) + 1;
    const bool all_powers =
        round_.radix <= 4 || (pass_.cpu && count * round_.radix <= cached_factors);
    const std::size_t power_step =
        all_powers ? round_.radix : static_cast<std::size_t>(std::ceil(std::sqrt(round_.radix)));
    Sizes powers;
    for (std::size_t j = 1; j < round_.radix; j += j < power_step ? 1 : power_step) {
      powers.push_back(j);
    }
    std::vector<Constant> constants = table_.add({1, 0, twiddle.length}, frequency, powers);
    constants.emplace_back("FREQUENCY", frequency);
    constants.emplace_back("POWER_STEP", power_step);
    add_step({files::roots, files::twiddle}, constants);
  }

  [[nodiscard]] std::vector<Constant> constants_of(const Pairs& pairs, const Step& step) const {
    return {{"N_STAGES", std::countr_zero(round_.radix)},
            {"INCREASING", pairs.increasing},
            {"LEARNED", pairs.learned_parts},
            {"MATRICES", step.index},
            {"FIRST_MATRIX", pairs.first_matrix},
            {"PAIR_STRIDE", pairs.pair_stride},
            {"STAGE_STRIDE", fmt::format("{}{}", pairs.transposed ? "-" : "", pairs.stage_stride)},
            {"TRANSPOSED", pairs.transposed},
            {"CONJUGATED", pairs.conjugated},
            {"FIRST_KEPT", pairs.first_kept}};
  }

  void write(const Pairs& pairs, const Step& step) {
    add_step({files::stage, files::pairs}, constants_of(pairs, step));
  }

  void write(const PairsGradient& gradient, const Step& step) {
    add_summing({files::stage, files::pairs_gradient}, constants_of(gradient.pairs, step), step);
  }

  void write(const BiasGradient& gradient, const Step& step) {
    add_summing({files::bias_gradient},
                {{"FIRST_SUM", gradient.first_sum}, {"PARTS", gradient.parts}}, step);
  }

  void write(const Filtering& /*filtering*/, const Step& step) {
    const std::string before = std::exchange(steps_, {});
    write(step.aside.value(), true);
    steps_ = before + boost::algorithm::replace_all_copy(steps_, "APPLY", "ASIDE");
    add_step({files::filter}, {});
  }

  void write(const Outer& outer, const Step& /*step*/) {
    std::string fours;
    for (std::size_t c = 0; c < round_.radix; c += 4) fours += fmt::format("ADD_FOUR({}) ", c);
    std::string rows;
    for (auto entry = outer.entries.begin(); entry != outer.entries.end();) {
      Sizes digits(ceil_div(round_.radix, 4));
      for (std::size_t c = 0; c < round_.radix; ++c)
        digits[c / 4] |= (*entry++ < 0 ? 1U : 0U) << c % 4;
      rows += fmt::format("{{{}}},", fmt::join(digits, ","));
    }
    add_step({files::outer}, {{"NEGATIVE", rows}, {"FOURS", fours}});
  }

  void write(const Signs& signs, const Step& step) {
    add_indexed({files::signs}, {{"LIST", table_.add(signs, step.index)}}, step);
  }

  void write(const Scale& scale, const Step& /*step*/) {
    add_step({files::scale}, {{"SLOT", scale.at_store}});
  }

  void write(const Bias& bias, const Step& step) {
    add_step({files::bias},
             {{"OUTPUT", step.index}, {"N_OUTPUTS", bias.size}, {"PARTS", bias.parts}});
  }

  void write(const Conjugate& /*conjugate*/, const Step& /*step*/) {
    add_step({files::conjugate}, {});
  }

  void write(const Rotate& rotate, const Step& step) {
    add_indexed({files::roots, files::product}, table_.add(rotate, step.index), step);
  }

  void write(const Product& product, const Step& step) {
    add_indexed({files::roots, files::product}, table_.add(product, step.index), step);
  }

  void write(const Split& split, const Step& step) {
    add_indexed({files::roots, files::split}, table_.add({1, 0, split.length}, step.index), step);
  }

  void write(const Weigh& weigh, const Step& step) {
    std::vector<Constant> constants = constants_of(weigh.view, step.index);
    constants.emplace_back("N_DISTINCT",
                           evaluate(step.index, Counter::lane, 1) != 0 ? pass_.lanes : 1);
    add_indexed({files::weigh}, constants, step);
  }

  void write(const Rader& rader, const Step& step) {
    const Access& waiting = step.aside.value();
    const std::string share = literal(1.0L / static_cast<long double>(rader.length), pass_.scalar);
    add_indexed({files::rader},
                {{"OFFSET", waiting.offset}, {"START", waiting.start}, {"SHARE", share}}, step);
  }

  void add_indexed(std::initializer_list<File> files, std::vector<Constant> constants,
                   const Step& step) {
    constants.emplace_back("AT", step.index);
    add_step(files, std::move(constants));
  }

  const Pass& pass_;
  const Round& round_;
  const std::string& name_;
  Source& source_;
  Table& table_;
  std::string steps_;
  std::string openings_;
  std::string closings_;
  std::size_t count_ = 0;
};

}  // namespace

void write_round(const Pass& pass, const Round& round, const std::string& name, Source& source,
                 Table& table) {
  RoundWriter(pass, round, name, source, table).write();
}

}  // namespace papilio::detail
