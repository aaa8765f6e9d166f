#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace papilio::checks {

/// What a check throws when the device did something wrong. The first line says what.
class Mismatch : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw Mismatch(otherwise);
}

/// Runs a check, and adds `context` to its Mismatch.
template <typename Check>
auto in_context(std::string_view context, const Check& check) {
  try {
    return check();
  } catch (const Mismatch& mismatch) {
    throw Mismatch(std::string(mismatch.what()).append("\n").append(context));
  }
}

}  // namespace papilio::checks
