#pragma once

#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "runtime/driver.hpp"

#include <boost/compute/program.hpp>

namespace papilio::detail {

/// A build, perhaps still running. get() waits for it, and throws DeviceError if it failed.
using Program = std::shared_future<compute::program>;

/// The programs of one device, by source text. A program lives for as long as a plan holds it.
class Programs {
 public:
  Programs(cl_context context, cl_device_id device) : context_(context), device_(device) {}

  /// Returns at once, so that a caller's builds run side by side.
  std::shared_ptr<const Program> request(const std::string& source,
                                         const std::string& options = {});

 private:
  compute::context context_;
  compute::device device_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const Program>> by_source_;
};

}  // namespace papilio::detail
