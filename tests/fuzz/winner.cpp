// An input is the file of a winner, whose key is "key".

#include <nlohmann/json.hpp>

#include "target.hpp"
#include "tune/fields.hpp"
#include "tune/record.hpp"

namespace papilio::fuzz {

void try_input(std::string_view input) {
  const Tuning tuning = detail::read_winner(file_of(input), "key");
  require(detail::tuning_of(detail::json_of(tuning)) == tuning, "a tuning is stored as it is read");
}

}  // namespace papilio::fuzz
