#pragma once

#include "io/output_file.hpp"

namespace papilio::tools {

/// While it lives, a signal that ends the program first removes the file's draft. One at a time.
class DraftRemoval {
 public:
  explicit DraftRemoval(const io::OutputFile& file);
  DraftRemoval(const DraftRemoval&) = delete;
  DraftRemoval& operator=(const DraftRemoval&) = delete;
  ~DraftRemoval();
};

}  // namespace papilio::tools
