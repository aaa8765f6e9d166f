#include "faults/driver.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <tuple>
#include <type_traits>

#include <boost/callable_traits.hpp>
#include <boost/preprocessor/repetition.hpp>

namespace papilio::test {
namespace {

struct Driver {
  std::mutex mutex;
  Fault* fault = nullptr;
  std::map<const void*, int> references;
  // A scenario is run once for each of its calls, so each of its sources is compiled only once.
  std::map<std::pair<cl_context, std::string>, cl_program> programs;
  std::set<cl_program> kept;
  std::set<cl_program> built;
};

Driver& driver() {
  static auto* const one = new Driver;  // CLBlast releases its programs after statics have gone.
  return *one;
}

cl_int fate_of(std::string_view function) {
  const std::scoped_lock lock(driver().mutex);
  Fault* const fault = driver().fault;
  return fault != nullptr && fault->strikes(function) ? fault->status : CL_SUCCESS;
}

void count(const void* object, int change) {
  const std::scoped_lock lock(driver().mutex);
  if (object != nullptr && (driver().references[object] += change) == 0)
    driver().references.erase(object);
}

template <typename Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

/// Notes the event that a command gives back.
template <typename Argument>
void count_event(Argument argument) {
  if constexpr (std::is_same_v<Argument, cl_event*>) count(argument ? *argument : nullptr, 1);
}

// Each of these stands for one kind of function.

template <typename Function, typename... Arguments>
cl_int plain(const char* name, Function function, Arguments... arguments) {
  cl_int status = fate_of(name);
  if (status == CL_SUCCESS) status = function(arguments...);
  if (status == CL_SUCCESS) (count_event(arguments), ...);
  return status;
}

template <typename Function, typename... Arguments>
auto maps(const char* name, Function function, Arguments... arguments) {
  const cl_int status = fate_of(name);
  if (status == CL_SUCCESS) return function(arguments...);
  if (cl_int* const result = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...)))
    *result = status;
  return decltype(function(arguments...)){};
}

template <typename Function, typename... Arguments>
auto creates(const char* name, Function function, Arguments... arguments) {
  const auto object = maps(name, function, arguments...);
  count(object, 1);
  return object;
}

template <typename Function, typename Object>
cl_int retains(const char* /*name*/, Function function, Object object) {
  count(object, 1);
  return function(object);
}

template <typename Function, typename Object>
cl_int releases(const char* /*name*/, Function function, Object object) {
  count(object, -1);
  return function(object);
}

template <typename Function, typename... Arguments>
cl_program recalls(const char* name, Function function, Arguments... arguments) {
  const auto recall = [&](cl_context context, cl_uint parts, const char** texts,
                          const std::size_t* lengths, cl_int* status) {
    const std::scoped_lock lock(driver().mutex);
    cl_program& program = driver().programs[{context, *texts}];
    if (program == nullptr) program = function(context, parts, texts, lengths, status);
    driver().kept.insert(program);
    *status = real<decltype(clRetainProgram)>("clRetainProgram")(program);
    return program;
  };
  return creates(name, recall, arguments...);
}

template <typename Function, typename... Arguments>
cl_int builds(const char* name, Function function, cl_program program, Arguments... arguments) {
  return plain(name, [&] {
    std::unique_lock lock(driver().mutex);
    if (driver().built.contains(program)) return CL_SUCCESS;
    lock.unlock();
    const cl_int status = function(program, arguments...);
    lock.lock();
    if (status == CL_SUCCESS && driver().kept.contains(program)) driver().built.insert(program);
    return status;
  });
}

/// The log of a build that was made to fail says how many calls have failed.
template <typename Function>
cl_int logs(const char* name, Function function, cl_program program, cl_device_id device,
            cl_program_build_info property, std::size_t room, void* text, std::size_t* size) {
  std::unique_lock lock(driver().mutex);
  const Fault* const fault = driver().fault;
  if (property != CL_PROGRAM_BUILD_LOG || fault == nullptr || fault->failures == 0) {
    lock.unlock();
    return plain(name, function, program, device, property, room, text, size);
  }
  const std::string log = std::to_string(fault->failures).append(" failed so far");
  if (size != nullptr) *size = log.size() + 1;
  std::copy_n(log.c_str(), std::min(room, log.size() + 1), static_cast<char*>(text));
  return CL_SUCCESS;
}

template <typename Function, std::size_t Index>
using Parameter = std::tuple_element_t<Index, boost::callable_traits::args_t<Function>>;

}  // namespace

Fault::Fault(std::size_t skipped, std::size_t count, std::string_view function, cl_int code)
    : status(code), skipped_(skipped), count_(count), function_(function) {
  const std::scoped_lock lock(driver().mutex);
  driver().fault = this;
}

Fault::~Fault() {
  const std::scoped_lock lock(driver().mutex);
  driver().fault = nullptr;
}

bool Fault::strikes(std::string_view function) {
  if (failures == count_ || (!function_.empty() && function != function_)) return false;
  if (skipped_ > 0) {
    --skipped_;
    return false;
  }
  ++failures;
  last_failed = function;
  return true;
}

std::map<const void*, int> references() {
  const std::scoped_lock lock(driver().mutex);
  return driver().references;
}

Engine test_engine(std::size_t local_bytes, std::size_t max_allocation_bytes, const Cache& cache) {
  static const Engine shared;
  return {shared.queue(),
          {.local_bytes = local_bytes, .max_allocation_bytes = max_allocation_bytes},
          cache};
}

}  // namespace papilio::test

#define PARAMETER(unused, index, name) papilio::test::Parameter<decltype(name), index> a##index
#define INTERPOSE(kind, name, arity)                                             \
  boost::callable_traits::return_type_t<decltype(name)> name(                    \
      BOOST_PP_ENUM(arity, PARAMETER, name)) {                                   \
    static auto* const function = papilio::test::real<decltype(name)>(#name);    \
    return papilio::test::kind(#name, function, BOOST_PP_ENUM_PARAMS(arity, a)); \
  }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
INTERPOSE(builds, clBuildProgram, 6)
INTERPOSE(creates, clCreateBuffer, 5)
INTERPOSE(creates, clCreateCommandQueue, 4)
INTERPOSE(creates, clCreateContext, 6)
INTERPOSE(creates, clCreateKernel, 3)
INTERPOSE(creates, clCreateProgramWithBinary, 7)
INTERPOSE(recalls, clCreateProgramWithSource, 5)
INTERPOSE(creates, clCreateUserEvent, 2)
INTERPOSE(plain, clEnqueueBarrierWithWaitList, 4)
INTERPOSE(plain, clEnqueueCopyBuffer, 9)
INTERPOSE(plain, clEnqueueFillBuffer, 9)
INTERPOSE(maps, clEnqueueMapBuffer, 10)
INTERPOSE(plain, clEnqueueNDRangeKernel, 9)
INTERPOSE(plain, clEnqueueReadBuffer, 9)
INTERPOSE(plain, clEnqueueUnmapMemObject, 6)
INTERPOSE(plain, clEnqueueWriteBuffer, 9)
INTERPOSE(plain, clFinish, 1)
INTERPOSE(plain, clFlush, 1)
INTERPOSE(plain, clGetCommandQueueInfo, 5)
INTERPOSE(plain, clGetDeviceIDs, 5)
INTERPOSE(plain, clGetDeviceInfo, 5)
INTERPOSE(plain, clGetEventInfo, 5)
INTERPOSE(plain, clGetKernelInfo, 5)
INTERPOSE(plain, clGetKernelWorkGroupInfo, 6)
INTERPOSE(plain, clGetMemObjectInfo, 5)
INTERPOSE(plain, clGetPlatformIDs, 3)
INTERPOSE(plain, clGetPlatformInfo, 5)
INTERPOSE(logs, clGetProgramBuildInfo, 6)
INTERPOSE(plain, clGetProgramInfo, 5)
INTERPOSE(plain, clSetKernelArg, 4)
INTERPOSE(plain, clWaitForEvents, 2)
INTERPOSE(releases, clReleaseCommandQueue, 1)
INTERPOSE(releases, clReleaseContext, 1)
INTERPOSE(releases, clReleaseEvent, 1)
INTERPOSE(releases, clReleaseKernel, 1)
INTERPOSE(releases, clReleaseMemObject, 1)
INTERPOSE(releases, clReleaseProgram, 1)
INTERPOSE(retains, clRetainCommandQueue, 1)
INTERPOSE(retains, clRetainContext, 1)
INTERPOSE(retains, clRetainEvent, 1)
INTERPOSE(retains, clRetainKernel, 1)
INTERPOSE(retains, clRetainMemObject, 1)
INTERPOSE(retains, clRetainProgram, 1)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
