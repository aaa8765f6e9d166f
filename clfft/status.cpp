#include "status.hpp"

#include <cstdio>
#include <new>

#include <boost/compute/exception/opencl_error.hpp>

namespace papilio::clfft {

clfftStatus report_exception() noexcept {
  const auto report = [](const std::exception& error, int status) {
    std::fprintf(stderr, "clFFT (papilio): %s\n", error.what());
    return static_cast<clfftStatus>(status);
  };
  try {
    throw;
  } catch (const Refusal& refusal) {
    return refusal.status;
  } catch (const DeviceError& error) {
    return report(error, error.status());
  } catch (const InvalidArgument& error) {
    return report(error, CLFFT_INVALID_ARG_VALUE);
  } catch (const Unsupported& error) {
    return report(error, CLFFT_OUT_OF_RESOURCES);
  } catch (const boost::compute::opencl_error& error) {
    return report(error, error.error_code());
  } catch (const std::bad_alloc& error) {
    return report(error, CLFFT_OUT_OF_HOST_MEMORY);
  } catch (const std::exception& error) {
    return report(error, CLFFT_BUGCHECK);
  } catch (...) {
    return CLFFT_BUGCHECK;
  }
}

}  // namespace papilio::clfft
