#include "codegen/source.hpp"

#include <array>

namespace papilio::detail {

namespace {

std::string text_of(const Digit& digit) {
  const auto& [counter, below, size, stride, bend, last, step] = digit;
  if (counter == Counter::tile) return fmt::format("TILE({}, {})", below, stride);
  if (counter == Counter::view) return fmt::format("ALL_POSITIONS({})", stride);
  const std::string place = fmt::format("{}, {}, {}", below, size, stride);
  if (bend == Bend::clamped) return fmt::format("CLAMPED({}, {}, {})", place, step, last);
  if (bend != Bend::none)
    return fmt::format("MIRRORED({}, {}, {})", place, last, bend == Bend::wrapped);
  constexpr std::array counters{"BUTTERFLY", "VALUE", "LANE", "POSITION"};
  return fmt::format("{}({})", counters.at(static_cast<std::size_t>(counter)), place);
}

}  // namespace

Constant::Constant(std::string_view constant, const Layout& layout) : name(constant) {
  std::vector<std::string> digits;
  for (const Digit& digit : layout) digits.push_back(text_of(digit));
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
