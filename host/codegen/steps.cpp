#include "codegen/steps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <papilio/data.hpp>

#include "codegen/files.hpp"
#include "plan/arithmetic.hpp"
#include "plan/deal.hpp"

namespace papilio::detail {
namespace {

/// Beyond this many entries, a round's twiddles would crowd its data out of the first-level cache.
constexpr std::size_t cached_roots = 4096;

std::string literal(long double value, Scalar scalar) {
  return scalar == Scalar::f64 ? fmt::format("{:#}", static_cast<double>(value))
                               : fmt::format("{:#}f", static_cast<float>(value));
}

std::string bounds_of(const Access& access) {
  std::string text;
  for (const Bound& bound : access.bounds) {
    text += fmt::format(
        "BELOW({}, {}) ", Constant("", bound.index).text,
        bound.ragged ? fmt::format("FILLED({})", *bound.ragged) : fmt::to_string(bound.limit));
  }
  return text;
}

class RoundWriter {
 public:
  RoundWriter(const Pass& pass, const Round& round, const std::string& name, Source& source,
              Bytes& table)
      : pass_(pass), round_(round), name_(name), source_(source), table_(table) {}

  void write() {
    source_.open({{"RADIX", round_.radix},
                  {"N_BUTTERFLIES", round_.butterflies},
                  {"N_LOCAL_BUTTERFLIES", round_.local_butterflies},
                  {"N_HELD", round_.held},
                  {"BLOCK", round_.block}});
    write(round_.source, true);
    for (const Step& step : round_.steps) {
      std::visit([&](const auto& operation) { write(operation, step.index); }, step.operation);
    }
    if (round_.overwrites) steps_.emplace_back("BARRIER");
    write(round_.target, false);
    source_.instantiate({files::round},
                        {{"ROUND", name_}, {"STEPS", fmt::format("{}", fmt::join(steps_, " "))}});
    source_.close();
  }

 private:
  void step(std::initializer_list<File> files, std::vector<Constant> constants) {
    const auto function = fmt::format("{}_{}{}", name_, std::rbegin(files)->name, steps_.size());
    constants.emplace_back("STEP", function);
    source_.instantiate(files, constants);
    steps_.push_back(fmt::format("APPLY({})", function));
  }

  void write(const Access& access, bool loads) {
    source_.open({{"LOADS", loads},
                  {"PARTS", access.parts},
                  {"OFFSET", access.offset},
                  {"ALONG", access.along},
                  {"POSITIONS", access.positions},
                  {"BOUNDS", bounds_of(access)}});
    if (access.is_global()) {
      const bool in_blocks = pass_.cpu && moves_in_blocks(access, pass_.lanes);
      step({files::address, files::transpose, files::run, files::global},
           {{"RUN", access.run},
            {"RUN_STEP", access.run_step},
            {"WIDTH", access.run * access.parts},
            {"IN_BLOCKS", in_blocks},
            {"MAY_BE_MISALIGNED", !pass_.cpu && access.run > 1}});
    } else {
      step({files::address, files::local},
           {{"START", access.start}, {"N_PLANES", pass_.planes(access)}});
    }
    source_.close();
  }

  void write(const Dft& /*dft*/, const Layout& /*index*/) {
    std::vector<std::string> roots;
    for (std::size_t k = 0; k < round_.radix; ++k) {
      const auto root = root_of_unity(k, round_.radix);
      roots.push_back(fmt::format("{{{}, {}}}", literal(root.real(), pass_.scalar),
                                  literal(root.imag(), pass_.scalar)));
    }
    const Sizes primes = prime_factors(round_.radix);
    for (auto first = primes.begin(); first != primes.end();) {
      const auto end = std::upper_bound(first, primes.end(), *first);
      step({files::dft}, {{"PRIME", *first},
                          {"DONE", product({primes.begin(), first})},
                          {"N_STAGES", end - first},
                          {"ROOTS", fmt::format("{}", fmt::join(roots, ", "))}});
      first = end;
    }
  }

  void write(const Twiddle& twiddle, const Layout& frequency) {
    // A load costs a GPU more than a product, and two loads and a product cost anyone more.
    const std::size_t count = largest(frequency) + 1;
    const bool all_powers =
        round_.radix <= 4 || (pass_.cpu && count * round_.radix <= cached_roots);
    const std::size_t power_step =
        all_powers ? round_.radix : static_cast<std::size_t>(std::ceil(std::sqrt(round_.radix)));
    Sizes powers;
    for (std::size_t j = 1; j < round_.radix; j += j < power_step ? 1 : power_step) {
      powers.push_back(j);
    }
    std::vector<Constant> constants = tabulate_roots(twiddle.length, frequency, powers);
    constants.emplace_back("FREQUENCY", frequency);
    constants.emplace_back("POWER_STEP", power_step);
    step({files::roots, files::twiddle}, constants);
  }

  void write(const Pairs& pairs, const Layout& matrices) {
    step({files::pairs}, {{"N_STAGES", std::countr_zero(round_.radix)},
                          {"INCREASING", pairs.increasing},
                          {"LEARNED", pairs.learned_parts},
                          {"MATRICES", matrices},
                          {"FIRST_MATRIX", pairs.first_matrix},
                          {"PAIR_STRIDE", pairs.pair_stride},
                          {"STAGE_STRIDE", pairs.stage_stride}});
  }

  void write(const Scale& scale, const Layout& /*index*/) {
    step({files::scale}, {{"SLOT", scale.at_store}});
  }

  void write(const Bias& bias, const Layout& output) {
    step({files::bias}, {{"OUTPUT", output},
                         {"N_OUTPUTS", bias.size},
                         {"BIAS", bias.start},
                         {"PARTS", bias.parts}});
  }

  /// Adds a row for each power of the roots that `index` reaches; see kernels/roots.cl.
  std::vector<Constant> tabulate_roots(std::size_t length, const Layout& index,
                                       const Sizes& powers) {
    const std::size_t count = largest(index) + 1;
    const bool along_lanes = evaluate(index, Counter::lane, 1) != 0;
    const bool is_split = count * powers.size() > cached_roots;
    const std::size_t split = std::size_t{1} << (std::bit_width(count) / 2);
    const std::size_t fine = is_split ? split + (along_lanes ? pass_.lanes : 0) : count;
    const std::size_t coarse = is_split ? ceil_div(count, split) : 0;

    table_.align(128);
    const std::size_t start = table_.size() / ElementType{pass_.scalar}.bytes();
    for (const std::size_t power : powers) {
      put_roots(fine, power, length, along_lanes);
      put_roots(coarse, power * split, length, false);
    }
    return {{"TABLE", start},
            {"N_FINE", fine},
            {"N_COARSE", coarse},
            {"SPLIT", split},
            {"ALONG_LANES", along_lanes}};
  }

  void put_roots(std::size_t count, std::size_t step, std::size_t length, bool planar) {
    std::vector<long double> sines;
    for (std::size_t k = 0; k < count; ++k) {
      const auto root = root_of_unity(k * step, length);
      table_.put_real(root.real(), pass_.scalar);
      if (planar) {
        sines.push_back(root.imag());
      } else {
        table_.put_real(root.imag(), pass_.scalar);
      }
    }
    for (const long double sine : sines) table_.put_real(sine, pass_.scalar);
  }

  const Pass& pass_;
  const Round& round_;
  const std::string& name_;
  Source& source_;
  Bytes& table_;
  std::vector<std::string> steps_;
};

}  // namespace

void write_round(const Pass& pass, const Round& round, const std::string& name, Source& source,
                 Bytes& table) {
  RoundWriter(pass, round, name, source, table).write();
}

}  // namespace papilio::detail
