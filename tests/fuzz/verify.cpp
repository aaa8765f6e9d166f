// An input is a case of `papilio verify`, with its settings.

#include "io/printable.hpp"
#include "target.hpp"
#include "verify/case.hpp"

namespace papilio::fuzz {

void try_input(std::string_view input) {
  const std::string text = verify::text_of(verify::parse_case(input));
  require(io::printable(text) == text, "a case's text can be printed as it is");
  require(verify::text_of(verify::read_case(text)) == text, "a case that is printed reads back");
}

}  // namespace papilio::fuzz
