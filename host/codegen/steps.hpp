#pragma once

#include <string>

#include "codegen/source.hpp"
#include "codegen/table.hpp"
#include "plan/pass.hpp"

namespace papilio::detail {

/// Writes a round and its steps as functions whose names start with `name`, and adds the entries
/// that they look up to `table`.
void write_round(const Pass& pass, const Round& round, const std::string& name, Source& source,
                 Table& table);

}  // namespace papilio::detail
