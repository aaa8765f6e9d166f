#pragma once

#include <optional>
#include <string>

#include "runtime/disk_cache.hpp"
#include "runtime/driver.hpp"

#include <boost/compute/program.hpp>

namespace papilio::detail {

/// Builds programs for one device of a context, or finds them on disk.
class Compiler {
 public:
  Compiler(cl_context context, cl_device_id device, const Cache& cache);

  /// Throws DeviceError with the build's log.
  [[nodiscard]] compute::program build(const std::string& source, const std::string& options) const;

 private:
  [[nodiscard]] compute::program compile(const std::string& source,
                                         const std::string& options) const;
  [[nodiscard]] std::optional<compute::program> load(const std::string& binary,
                                                     const std::string& options) const;
  [[nodiscard]] std::string binary_of(const compute::program& program) const;

  compute::context context_;
  compute::device device_;
  std::string identity_;  ///< Of the device and its driver.
  DiskCache disk_;
};

}  // namespace papilio::detail
