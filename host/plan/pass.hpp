#pragma once

namespace papilio::detail {

enum class Memory { input, output, scratch, local };
struct PackedStage {};
struct Pass {};

}  // namespace papilio::detail
