#include "codegen/source.hpp"

#include <array>

namespace papilio::detail {

Constant::Constant(std::string_view constant, const Layout& layout) : name(constant) {
  constexpr std::array counters{"BUTTERFLY", "VALUE", "LANE", "POSITION"};
  std::vector<std::string> digits;
  for (const Digit& digit : layout) {
    digits.push_back(digit.counter == Counter::tile
                         ? fmt::format("TILE({}, {})", digit.below, digit.stride)
                         : fmt::format("{}({}, {}, {})",
                                       counters.at(static_cast<std::size_t>(digit.counter)),
                                       digit.below, digit.size, digit.stride));
  }
  text = fmt::format("{}", fmt::join(digits, " "));
}

void Source::open(const std::vector<Constant>& constants) {
  text_ += '\n';
  for (const Constant& constant : constants) {
    text_ += fmt::format("#define {} {}\n", constant.name, constant.text);
  }
  scopes_.push_back(constants);
}

void Source::close() {
  for (const Constant& constant : scopes_.back())
    text_ += fmt::format("#undef {}\n", constant.name);
  scopes_.pop_back();
}

void Source::include(const File& file) {
  text_ += fmt::format("#line 1 \"{}.cl\"\n{}", file.name, file.text);
}

void Source::instantiate(std::initializer_list<File> files,
                         const std::vector<Constant>& constants) {
  open(constants);
  for (const File& file : files) include(file);
  close();
}

}  // namespace papilio::detail
