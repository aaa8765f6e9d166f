#pragma once

#include <string>
#include <vector>

#include "codegen/source.hpp"
#include "codegen/table.hpp"
#include "plan/pass.hpp"

namespace papilio::detail {

/// A round that is being written.
struct RoundText {
  const Pass& pass;
  const Round& round;
  const std::string& name;
  Source& source;
  Table& table;
  std::string steps{};    ///< A list of APPLY(step).
  std::size_t count = 0;  ///< Of its functions.

  /// Writes a function from `files`, lists it among the steps and returns its name.
  std::string add_step(std::initializer_list<File> files, std::vector<Constant> constants);
  /// VIEW and VIEW_SETTINGS, for all that `index` reaches.
  [[nodiscard]] std::vector<Constant> constants_of(const View& view, const Layout& index);
  [[nodiscard]] std::string literal(long double value) const;
};

}  // namespace papilio::detail
