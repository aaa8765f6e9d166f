#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include <papilio/papilio.hpp>

// The real driver, behind functions that count its references and fail on request.

namespace papilio::test {

/// While it lives, `count` calls fail after `skipped` have passed.
class Fault {
 public:
  /// Without a `function`, calls of any count, except those that retain and release.
  explicit Fault(std::size_t skipped, std::size_t count = 1, std::string_view function = {},
                 cl_int code = CL_OUT_OF_RESOURCES);
  Fault(const Fault&) = delete;
  Fault& operator=(const Fault&) = delete;
  ~Fault();

  /// Whether this call is to fail.
  bool strikes(std::string_view function);

  const cl_int status;
  std::size_t failures = 0;
  std::string last_failed;

 private:
  std::size_t skipped_;
  std::size_t count_;
  std::string_view function_;
};

/// The references that have been made or retained and not released, by their object.
std::map<const void*, int> references();

/// On one queue for the whole program, and on an invented GPU with these limits.
Engine test_engine(std::size_t local_bytes = 32 << 10, std::size_t max_allocation_bytes = 1 << 30,
                   const Cache& cache = {});

}  // namespace papilio::test
