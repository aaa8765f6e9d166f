#include "codegen/source.hpp"

#include <array>

namespace papilio::detail {

namespace {

std::string text_of(const Layout& layout);

std::string text_of(const Digit& digit) {
  const auto& [counter, below, size, stride, inner] = digit;
  if (counter == Counter::tile) return fmt::format("TILE({}, {})", below, stride);
  if (counter == Counter::view) return fmt::format("VIEWED({})", stride);
  constexpr std::array names{"BUTTERFLY", "VALUE",    "LANE",    "POSITION", "",
                             "",          "QUOTIENT", "CLAMPED", "MIRRORED", "WRAPPED"};
  const std::string_view name = names.at(static_cast<std::size_t>(counter));
  if (counter < Counter::tile) return fmt::format("{}({}, {}, {})", name, below, size, stride);
  if (counter > Counter::quotient)
    return fmt::format("{}({}, {}, {})", name, text_of(inner), size, stride);
  return fmt::format("{}({}, {}, {}, {})", name, text_of(inner), below, size, stride);
}

std::string text_of(const Layout& layout) {
  std::vector<std::string> digits;
  for (const Digit& digit : layout) digits.push_back(text_of(digit));
  return fmt::format("{}", fmt::join(digits, " "));
}

}  // namespace

Constant::Constant(std::string_view constant, const Layout& layout)
    : name(constant), text(text_of(layout)) {}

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
