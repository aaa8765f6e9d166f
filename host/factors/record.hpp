#pragma once

// A layer's settings as the metadata of a file.

#include <optional>
#include <string_view>

#include <papilio/problems.hpp>

#include "io/safetensors.hpp"

namespace papilio::detail {

std::string_view word_for(Stride stride);

/// With the format's version.
io::Metadata record_settings(const Butterfly& layer);

/// Nothing if papilio did not write the file. Throws for a version that it does not know. The
/// settings that the tensors themselves show, such as blocks and bias, keep their defaults.
std::optional<Butterfly> recorded_settings(const io::Metadata& metadata);

/// Throws unless the file records just the settings of the layer that was made from its tensors.
void check_record(const io::Metadata& metadata, const Butterfly& layer);

}  // namespace papilio::detail
