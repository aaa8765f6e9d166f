#pragma once

#include <functional>

#include "cli/transforms.hpp"
#include "io/npy.hpp"

namespace papilio::tools {

/// Takes an array in its file's order to a row-major result.
using Apply = std::function<io::Array(io::Array)>;

struct FileTransform {
  ElementType reads_as;
  bool has_batch_first;  ///< Each index of the first axis is transformed alike, and by itself.
  std::function<Apply(const io::Shape&)> plan;  ///< For the input, or for a slab of its first axis.
};

/// A large batch goes through in slabs of a few mebibytes, each written while the
/// next is read, since fresh memory for a whole file costs more than copying the file.
void transform_file(const Files& files, io::NpyReader& input, const FileTransform& transform);

}  // namespace papilio::tools
