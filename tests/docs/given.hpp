#pragma once

#include <complex>
#include <cstddef>
#include <iostream>
#include <string>
#include <vector>

#include <papilio/papilio.hpp>

#include <doctest/doctest.h>

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

/// What every C++ fragment of the manual can use without declaring it.
class Given {
  std::vector<cl::Buffer> buffers_;

 public:
  papilio::Engine engine;
  cl_context context = engine.context();
  cl_command_queue queue = engine.queue();
  cl_mem in = buffer();
  cl_mem out = buffer();
  cl_event ready = nullptr;
  std::vector<std::complex<float>> host_in;
  std::vector<std::complex<float>> host_out;

  /// A new buffer of 1 MiB.
  cl_mem buffer() {
    return buffers_.emplace_back(cl::Context(context, true), CL_MEM_READ_WRITE, 1 << 20).get();
  }

  void build_opencl(const std::string& source) const {
    cl::Program(cl::Context(context, true), source).build();
  }

  ~Given() { clFinish(queue); }
};
