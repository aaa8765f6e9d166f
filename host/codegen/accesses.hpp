#pragma once

#include "codegen/round_text.hpp"

namespace papilio::detail {

// The steps of a round that touch its arrays.

void write_access(RoundText& text, const Access& access, bool loads);
/// Writes nothing for an access without a hook.
void write_hook(RoundText& text, const Access& access, bool loads);
/// Has a CPU's round ask for an equal part of the next tile's lines.
void write_prefetches(RoundText& text);

}  // namespace papilio::detail
