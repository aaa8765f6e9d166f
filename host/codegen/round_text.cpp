#include "codegen/round_text.hpp"

#include <iterator>

namespace papilio::detail {

std::string RoundText::add_step(std::initializer_list<File> files,
                                std::vector<Constant> constants) {
  std::string function = fmt::format("{}_{}{}", name, std::rbegin(files)->name, ++count);
  constants.emplace_back("STEP", function);
  source.instantiate(files, constants);
  steps += fmt::format("APPLY({}) ", function);
  return function;
}

std::vector<Constant> RoundText::constants_of(const View& view, const Layout& index) {
  const std::size_t list = view.kind == View::listed ? table.add(view, index) : 0;
  return {{"VIEW", view.name()},
          {"VIEW_SETTINGS",
           fmt::format("{}, {}, {}, {}, {}, {}, {}, {}", view.length, view.extent, view.step,
                       view.period, view.reversed, view.alternating, literal(view.edge), list)}};
}

std::string RoundText::literal(long double value) const {
  return pass.scalar == Scalar::f64 ? fmt::format("{:#}", static_cast<double>(value))
                                    : fmt::format("{:#}f", static_cast<float>(value));
}

}  // namespace papilio::detail
