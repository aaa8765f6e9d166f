#pragma once

// The C interface is judged by the C++ one: the same request must give the same bits.

#include <memory>
#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <papilio/papilio.h>
#include <papilio/papilio.hpp>

// Leaving fields out is how the C structs are meant to be filled in.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

namespace papilio::test {

using Floats = std::vector<float>;
using Sizes = std::vector<std::size_t>;

inline void release(papilio_engine* engine) { papilio_engine_destroy(engine); }
inline void release(papilio_plan* plan) { papilio_plan_destroy(plan); }
inline void release(papilio_filter* filter) { papilio_filter_destroy(filter); }
inline void release(papilio_tensor* tensor) { papilio_tensor_destroy(tensor); }
inline void release(papilio_optimizer* optimizer) { papilio_optimizer_destroy(optimizer); }
inline void release(void* result) { papilio_free(result); }

template <typename T>
struct Owned : std::shared_ptr<T> {
  Owned(T* result) : std::shared_ptr<T>(result, [](T* held) { release(held); }) {}
  operator T*() const { return this->get(); }
};

/// Calls a function with `arguments` and a place for its error. Gives "STATUS: MESSAGE", if any.
template <typename Function, typename... Arguments>
std::string failure(Function function, const Arguments&... arguments) {
  papilio_error* error = nullptr;
  const papilio_status status = function(arguments..., &error);
  REQUIRE(status == (error != nullptr ? error->status : PAPILIO_OK));
  return error != nullptr ? std::to_string(status) + ": " + Owned(error)->message : "";
}

template <typename Function, typename... Arguments>
void succeed(Function function, const Arguments&... arguments) {
  REQUIRE(failure(function, arguments...) == "");
}

/// The same for a function whose result comes just before its error.
template <typename Result, typename Function, typename... Arguments>
Owned<Result> make(Function function, const Arguments&... arguments) {
  Result* result = nullptr;
  succeed(function, arguments..., &result);
  return result;
}

inline std::string invalid(const std::string& message) { return "1: " + message; }

inline Floats random_floats(std::size_t count, unsigned seed = 1) {
  Floats values(count);
  std::minstd_rand random(seed);
  for (float& value : values) value = std::uniform_real_distribution<float>(-1, 1)(random);
  return values;
}

inline papilio_host_input input(const Floats& values) { return {values.data(), values.size()}; }
inline papilio_host_output output(Floats& values) { return {values.data(), values.size()}; }

/// A device array that either interface takes.
struct Array {
  Array(const Engine& engine, const Floats& values) : size(values.size()), tensor(engine, values) {}

  operator Buffer() const { return tensor; }
  operator papilio_buffer() const { return papilio_at(memory(), 0); }
  [[nodiscard]] cl_mem memory() const { return Buffer(tensor).memory; }
  [[nodiscard]] Floats read() const {
    Floats values(size);
    tensor.read(values);
    return values;
  }

  std::size_t size;
  Tensor tensor;
};

/// An engine of each interface, on one queue.
struct Rig {
  [[nodiscard]] Array random(std::size_t floats, unsigned seed = 1) const {
    return {cpp, random_floats(floats, seed)};
  }
  [[nodiscard]] Array zeros(std::size_t floats) const { return {cpp, Floats(floats)}; }

  [[nodiscard]] Owned<papilio_plan> plan(const papilio_fourier& problem,
                                         const papilio_plan_options& options = {}) const {
    return make<papilio_plan>(papilio_plan_fourier, engine, &problem, &options);
  }

  Owned<papilio_engine> engine = make<papilio_engine>(papilio_engine_create, nullptr);
  cl_command_queue queue = papilio_engine_queue(engine);
  Engine cpp{queue};
};

}  // namespace papilio::test
