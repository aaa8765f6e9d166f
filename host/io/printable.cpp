#include "io/printable.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace papilio::io {

std::string printable(std::string_view text, std::string_view kept) {
  // fmt would also escape quotes and backslashes, and so spoil what a message has quoted already.
  const std::string spared = fmt::format(R"("\{})", kept);
  std::string result;
  while (!text.empty()) {
    const std::string_view run = text.substr(0, text.find_first_of(spared));
    const std::string quoted = fmt::format("{:?}", run);
    result.append(quoted, 1, quoted.size() - 2).append(text, run.size(), 1);
    text.remove_prefix(std::min(run.size() + 1, text.size()));
  }
  return result;
}

}  // namespace papilio::io
