#pragma once

#include "io/array.hpp"
#include "io/npy_header.hpp"

namespace papilio::io {

/// Fills `result` from the data of a .npy file, whose byte order it may change on the way.
/// `result` has the header's shape and order, and is complex if the data is.
void convert_npy_data(const NpyHeader& header, Bytes& data, Array& result);

}  // namespace papilio::io
