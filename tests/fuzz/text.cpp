// An input is a name that a driver or a user chose.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "io/printable.hpp"
#include "target.hpp"

namespace papilio::fuzz {

void try_input(std::string_view input) {
  const std::string shown = io::printable(input);
  require(std::ranges::none_of(shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }),
          "no control character is left");
  require(nlohmann::json::parse(nlohmann::json(shown).dump()) == shown, "the result is UTF-8");
  require(io::printable(shown) == shown, "nothing is escaped twice");
  require(shown.size() >= input.size(), "nothing is dropped");
}

}  // namespace papilio::fuzz
