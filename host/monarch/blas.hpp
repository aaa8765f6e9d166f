#pragma once

#include <cstddef>
#include <string_view>

#include "monarch/arguments.hpp"
#include "monarch/steps.hpp"
#include "runtime/engine_state.hpp"
#include "runtime/scratch.hpp"

namespace papilio::detail::monarch {

/// All that papilio asks of CLBlast, and all that it knows of its faults.
class Blas {
 public:
  /// Refuses a device on which CLBlast would fail, since it prints its failures.
  Blas(const Engine::State& engine, ElementType type);

  /// Whether one launch serves all the blocks. Otherwise they take turns.
  [[nodiscard]] bool is_batched(const Product& product) const;
  /// Of a product that is not batched.
  [[nodiscard]] std::size_t workspace_bytes(const Product& product) const;
  /// Builds CLBlast's program for the product, so that multiply() need not wait for a compiler.
  void prepare(const Product& product) const;
  void multiply(Chain& chain, Product product, const Arguments& arguments);

 private:
  const Engine::State& engine_;
  ElementType type_;
  /// Not a part of a call's scratch, because CLBlast takes it only as a whole buffer.
  ScratchPool workspace_;
};

/// Throws Unsupported for an array that the device cannot allocate or CLBlast cannot address.
void check_reach(const Engine::State& engine, std::string_view purpose, std::size_t elements,
                 ElementType type);

}  // namespace papilio::detail::monarch
