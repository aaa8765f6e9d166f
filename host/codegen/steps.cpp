#include "codegen/steps.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include <boost/algorithm/string/replace.hpp>

#include "codegen/accesses.hpp"
#include "codegen/files.hpp"
#include "plan/arithmetic.hpp"

namespace papilio::detail {
namespace {

class RoundWriter {
 public:
  explicit RoundWriter(RoundText text) : text_(std::move(text)) {}

  void write() {
    text_.source.open({{"RADIX", round_.radix},
                       {"N_BUTTERFLIES", round_.butterflies},
                       {"N_LOCAL_BUTTERFLIES", round_.local_butterflies},
                       {"N_HELD", round_.held},
                       {"N_JOINED", round_.joined},
                       {"BLOCK", round_.block}});
    if (pass_.cpu) write_prefetches(text_);
    write_access(text_, round_.source, true);
    const std::string load = std::exchange(text_.steps, {});
    if (round_.activations) write_access(text_, *round_.activations, true);
    const std::string recall = std::exchange(text_.steps, {});
    write_hook(text_, round_.source, true);
    for (const Step& step : round_.steps) {
      std::visit([&](const auto& operation) { write(operation, step); }, step.operation);
    }
    write_hook(text_, round_.target, false);
    write_access(text_, round_.target, false);
    add_round(text_.name, load, recall, text_.steps);
    if (round_.activations) {
      add_round(text_.name + "_open", "", "", openings_);
      add_round(text_.name + "_close", "", "", closings_);
    }
    text_.source.close();
  }

 private:
  void add_round(const std::string& name, const std::string& load, const std::string& recall,
                 const std::string& steps) {
    text_.source.instantiate({files::round},
                             {{"ROUND", name},
                              {"LOAD", load},
                              {"HAS_OPERANDS", round_.accesses().size() > 2},
                              {"RECALL", recall},
                              {"BETWEEN", round_.overwrites || round_.loads_first ? "BARRIER" : ""},
                              {"STEPS", steps}});
  }

  /// A step that sums, and so has work before a group's first tile and after its last.
  void add_summing(std::initializer_list<File> files, std::vector<Constant> constants,
                   const Step& step) {
    constants.emplace_back("SUMS", step.sums);
    const std::string function = text_.add_step(files, std::move(constants));
    openings_ += fmt::format("APPLY({}_open) ", function);
    closings_ += fmt::format("APPLY({}_close) ", function);
  }

  /// The constants of dft.cl and unity.cl.
  [[nodiscard]] std::vector<Constant> dft_part(std::size_t prime, std::size_t stages) const {
    const std::size_t length = product(Sizes(stages, prime));
    std::string roots;
    for (std::size_t k = 0; k < length; ++k) {
      const auto root = root_of_unity(k, length);
      const long double tangent = root.real() != 0 ? root.imag() / root.real() : 0;
      roots += fmt::format("{{{}, {}, {}}}, ", text_.literal(root.real()),
                           text_.literal(root.imag()), text_.literal(tangent));
    }
    return {{"PRIME", prime}, {"N_STAGES", stages}, {"LENGTH", length}, {"ROOTS", roots}};
  }

  void write(const Dft& dft, const Step& step) {
    const Sizes primes = prime_factors(round_.radix);
    if (dft.twiddle) {
      Sizes powers;
      for (std::size_t power = round_.radix / 2; power > 0; power /= 2) powers.push_back(power);
      text_.source.open(text_.table.add({1, 0, dft.twiddle->length}, step.index, powers));
      text_.source.open({{"FREQUENCY", step.index}});
      text_.add_step({files::roots, files::unity, files::mix_twiddled, files::dft},
                     dft_part(2, primes.size()));
      text_.source.close();
      text_.source.close();
      return;
    }
    for (auto first = primes.begin(); first != primes.end();) {
      const auto end = std::upper_bound(first, primes.end(), *first);
      text_.add_step({files::unity, *first == 2 ? files::mix : files::mix_odd, files::dft},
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
    std::vector<Constant> constants = text_.table.add({1, 0, twiddle.length}, frequency, powers);
    constants.emplace_back("FREQUENCY", frequency);
    constants.emplace_back("POWER_STEP", power_step);
    text_.add_step({files::roots, files::twiddle}, constants);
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
    text_.add_step({files::stage, files::pairs}, constants_of(pairs, step));
  }

  void write(const PairsGradient& gradient, const Step& step) {
    add_summing({files::stage, files::pairs_gradient}, constants_of(gradient.pairs, step), step);
  }

  void write(const BiasGradient& gradient, const Step& step) {
    add_summing({files::bias_gradient},
                {{"FIRST_SUM", gradient.first_sum}, {"PARTS", gradient.parts}}, step);
  }

  void write(const Filtering& /*filtering*/, const Step& step) {
    const std::string before = std::exchange(text_.steps, {});
    write_access(text_, step.aside.value(), true);
    text_.steps = before + boost::algorithm::replace_all_copy(text_.steps, "APPLY", "ASIDE");
    text_.add_step({files::filter}, {});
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
    text_.add_step({files::outer}, {{"NEGATIVE", rows}, {"FOURS", fours}});
  }

  void write(const Signs& signs, const Step& step) {
    add_indexed({files::signs}, {{"LIST", text_.table.add(signs, step.index)}}, step);
  }

  void write(const Scale& scale, const Step& /*step*/) {
    text_.add_step({files::scale}, {{"SLOT", scale.at_store}});
  }

  void write(const Bias& bias, const Step& step) {
    text_.add_step({files::bias},
                   {{"OUTPUT", step.index}, {"N_OUTPUTS", bias.size}, {"PARTS", bias.parts}});
  }

  void write(const Conjugate& /*conjugate*/, const Step& /*step*/) {
    text_.add_step({files::conjugate}, {});
  }

  void write(const Rotate& rotate, const Step& step) {
    add_indexed({files::roots, files::product}, text_.table.add(rotate, step.index), step);
  }

  void write(const Product& product, const Step& step) {
    add_indexed({files::roots, files::product}, text_.table.add(product, step.index), step);
  }

  void write(const Split& split, const Step& step) {
    add_indexed({files::roots, files::split}, text_.table.add({1, 0, split.length}, step.index),
                step);
  }

  void write(const Weigh& weigh, const Step& step) {
    std::vector<Constant> constants = text_.constants_of(weigh.view, step.index);
    constants.emplace_back("N_DISTINCT",
                           evaluate(step.index, Counter::lane, 1) != 0 ? pass_.lanes : 1);
    add_indexed({files::weigh}, constants, step);
  }

  void write(const Rader& rader, const Step& step) {
    const Access& waiting = step.aside.value();
    const std::string share = text_.literal(1.0L / static_cast<long double>(rader.length));
    add_indexed({files::rader},
                {{"OFFSET", waiting.offset}, {"START", waiting.start}, {"SHARE", share}}, step);
  }

  void add_indexed(std::initializer_list<File> files, std::vector<Constant> constants,
                   const Step& step) {
    constants.emplace_back("AT", step.index);
    text_.add_step(files, std::move(constants));
  }

  RoundText text_;
  const Pass& pass_ = text_.pass;
  const Round& round_ = text_.round;
  std::string openings_;
  std::string closings_;
};

}  // namespace

void write_round(const Pass& pass, const Round& round, const std::string& name, Source& source,
                 Table& table) {
  RoundWriter({pass, round, name, source, table}).write();
}

}  // namespace papilio::detail
