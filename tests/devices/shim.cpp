// Preloaded between a test and Oclgrind 21.10, to steer round that version's crashes.
//
//   SHIM_COMPILER  a command that reads OpenCL C, and writes LLVM bitcode to the file SHIM_BITCODE

#include <dlfcn.h>
#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <vector>

#include <CL/cl.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

/// Oclgrind can build only on the thread that made the context, so all work is done there.
int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*work)(void*),
                   void* argument) noexcept {
  const auto create = reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, __func__));
  return create(
      thread, attributes, [](void* result) { return result; }, work(argument));
}

/// Its check for uninitialised values cannot follow what its own optimiser makes of vectors.
cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                     const std::size_t* lengths, cl_int* status) {
  FILE* const compiler = popen(std::getenv("SHIM_COMPILER"), "w");
  for (cl_uint i = 0; i < count; ++i) {
    const bool has_length = lengths != nullptr && lengths[i] > 0;
    std::fwrite(strings[i], 1, has_length ? lengths[i] : std::strlen(strings[i]), compiler);
  }
  if (pclose(compiler) != 0) std::abort();

  std::ifstream file(std::getenv("SHIM_BITCODE"), std::ios::binary);
  const std::vector<unsigned char> bitcode(std::istreambuf_iterator<char>(file), {});
  const std::size_t size = bitcode.size();
  const unsigned char* start = bitcode.data();
  cl_device_id device = nullptr;
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, nullptr);
  return clCreateProgramWithBinary(context, 1, &device, &size, &start, nullptr, status);
}

/// It mishandles a fill, but not a write to a whole buffer.
cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                           std::size_t pattern_size, std::size_t offset, std::size_t size,
                           cl_uint waits, const cl_event* wait_list, cl_event* event) {
  std::size_t whole = 0;
  clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof(whole), &whole, nullptr);
  std::vector<char> bytes(whole);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, whole, bytes.data(), waits, wait_list, nullptr);
  for (std::size_t i = 0; i < size; ++i)
    bytes.at(offset + i) = static_cast<const char*>(pattern)[i % pattern_size];
  return clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, whole, bytes.data(), 0, nullptr, event);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
