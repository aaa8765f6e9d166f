#pragma once

#include <stdexcept>
#include <string>

#include <papilio/export.h>

namespace papilio {

/// The base of everything that papilio throws.
class PAPILIO_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A problem, buffer or option is wrong on any device. Nothing was enqueued.
class PAPILIO_API InvalidArgument : public Error {
 public:
  using Error::Error;
};

/// The request is sound, but this machine or device cannot serve it.
class PAPILIO_API Unsupported : public Error {
 public:
  using Error::Error;
};

/// An OpenCL call failed. After a failed build the message holds the compiler's log.
class PAPILIO_API DeviceError : public Error {
 public:
  DeviceError(const std::string& message, int status) : Error(message), status_(status) {}

  /// The OpenCL status code, such as CL_OUT_OF_RESOURCES.
  [[nodiscard]] int status() const noexcept { return status_; }

 private:
  int status_;
};

}  // namespace papilio
