#include "runtime/programs.hpp"

namespace papilio::detail {
namespace {

compute::program compile(const std::string& source, const std::string& options,
                         const compute::context& context, const compute::device& device) {
  return attempt("create a program", [&] {
    auto program = compute::program::create_with_source(source, context);
    const cl_int status =
        clBuildProgram(program, 1, &device.get(), options.c_str(), nullptr, nullptr);
    if (status != CL_SUCCESS) {
      throw DeviceError(
          fmt::format("{}\n{}", failure("build a kernel", status).what(),
                      program.get_build_info<std::string>(CL_PROGRAM_BUILD_LOG, device)),
          status);
    }
    return program;
  });
}

}  // namespace

std::shared_ptr<const Program> Programs::request(const std::string& source,
                                                 const std::string& options) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(by_source_, [](const auto& entry) { return entry.second.expired(); });

  std::weak_ptr<const Program>& entry = by_source_[options + source];
  std::shared_ptr<const Program> program = entry.lock();
  if (!program) {
    entry = program = std::make_shared<Program>(
        std::async(std::launch::async, compile, source, options, context_, device_));
  }
  return program;
}

}  // namespace papilio::detail
