#include "c/results.hpp"

#include <new>

namespace papilio::c {
namespace {

/// Lies just before each result.
struct alignas(std::max_align_t) Header {
  std::shared_ptr<const void> owner;
};

/// The one error that takes no memory to report.
constexpr papilio_error out_of_memory{PAPILIO_OUT_OF_MEMORY, CL_SUCCESS, "out of host memory"};

papilio_status report_out_of_memory(papilio_error** error) noexcept {
  if (error != nullptr) *error = const_cast<papilio_error*>(&out_of_memory);
  return out_of_memory.status;
}

papilio_status report(papilio_error** error, papilio_status status, const char* message,
                      cl_int opencl_status = CL_SUCCESS) noexcept {
  if (error == nullptr) return status;
  try {
    *error = give_view(std::string(message), [&](const std::string& kept) {
      return papilio_error{status, opencl_status, kept.c_str()};
    });
    return status;
  } catch (const std::bad_alloc&) {
    return report_out_of_memory(error);
  }
}

}  // namespace

papilio_status report_exception(papilio_error** error) noexcept {
  try {
    throw;
  } catch (const InvalidArgument& cause) {
    return report(error, PAPILIO_INVALID_ARGUMENT, cause.what());
  } catch (const Unsupported& cause) {
    return report(error, PAPILIO_UNSUPPORTED, cause.what());
  } catch (const DeviceError& cause) {
    return report(error, PAPILIO_DEVICE_ERROR, cause.what(), cause.status());
  } catch (const std::bad_alloc&) {
    return report_out_of_memory(error);
  } catch (const std::exception& cause) {
    return report(error, PAPILIO_FAILURE, cause.what());
  } catch (...) {
    return report(error, PAPILIO_FAILURE, "a driver or a callback threw an unknown exception");
  }
}

void* give_bytes(std::span<const std::byte> bytes, std::shared_ptr<const void> owner) {
  auto* const header = new (::operator new(sizeof(Header) + bytes.size())) Header{std::move(owner)};
  auto* const result = reinterpret_cast<std::byte*>(header + 1);
  std::ranges::copy(bytes, result);
  return result;
}

}  // namespace papilio::c

using namespace papilio::c;

void papilio_free(void* result) {
  if (result == nullptr || result == &out_of_memory) return;
  Header* const header = static_cast<Header*>(result) - 1;
  std::destroy_at(header);
  ::operator delete(header);
}

const char* papilio_version() { return PAPILIO_VERSION; }
