#pragma once

#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "runtime/compiler.hpp"

namespace papilio::detail {

/// A build, perhaps still running. get() waits for it, and throws DeviceError if it failed.
using Program = std::shared_future<compute::program>;

/// The programs of one device, by source text. A program lives for as long as a plan holds it.
class Programs {
 public:
  Programs(cl_context context, cl_device_id device, const Cache& cache = {})
      : compiler_(context, device, cache) {}

  /// Returns at once, so that a caller's builds run side by side.
  std::shared_ptr<const Program> request(const std::string& source,
                                         const std::string& options = {});

 private:
  Compiler compiler_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const Program>> by_source_;
};

}  // namespace papilio::detail
