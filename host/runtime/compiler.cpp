#include "runtime/compiler.hpp"

#include <algorithm>
#include <regex>
#include <sstream>
#include <vector>

#include <boost/compute/platform.hpp>

namespace papilio::detail {
namespace {

/// Where a line of `source`, counted from 1, comes from according to its #line directives.
std::string place_of(std::size_t line, const std::string& source) {
  constexpr std::string_view directive = "#line 1 \"";
  std::string file = "<kernel>";
  std::size_t start = 0;
  std::istringstream lines(source);
  std::string text;
  for (std::size_t number = 1; number < line && std::getline(lines, text); ++number) {
    if (!text.starts_with(directive)) continue;
    file = text.substr(directive.size(), text.size() - directive.size() - 1);
    start = number;
  }
  return fmt::format("{}:{}", file, line - start);
}

/// NVIDIA's log ignores #line, and counts the lines of the whole program.
std::string with_true_places(std::string log, const std::string& source) {
  const std::regex place(R"(<kernel>:(\d{1,9}))");
  std::string fixed;
  for (std::smatch found; std::regex_search(log, found, place); log = found.suffix().str()) {
    fixed += found.prefix().str() + place_of(std::stoul(found[1]), source);
  }
  return fixed + log;
}

/// A log that cannot be read must not hide that the build failed.
std::string log_of(const compute::program& program, const compute::device& device) {
  try {
    return program.get_build_info<std::string>(CL_PROGRAM_BUILD_LOG, device);
  } catch (const compute::opencl_error&) {
    return "The driver gave no log.";
  }
}

std::string identity_of(const compute::device& device) {
  const compute::platform platform = device.platform();
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", platform.name(), platform.version(), device.name(),
                     device.version(), device.driver_version(), device.address_bits());
}

}  // namespace

Compiler::Compiler(cl_context context, cl_device_id device, const Cache& cache)
    : context_(context), device_(device), identity_(identity_of(device_)), disk_(cache) {}

compute::program Compiler::build(const std::string& source, const std::string& options) const {
  // A hook may include a file, which can change while its source does not.
  if (!disk_.is_on() || source.find("include") != std::string::npos)
    return compile(source, options);

  const std::string key = fmt::format("{}\n{}\n{}", identity_, options, source);
  if (const auto binary = disk_.find(key)) {
    if (auto program = load(*binary, options)) return *program;
  }
  compute::program program = compile(source, options);
  if (const std::string binary = binary_of(program); !binary.empty()) disk_.store(key, binary);
  return program;
}

compute::program Compiler::compile(const std::string& source, const std::string& options) const {
  return attempt("create a program", [&] {
    auto program = compute::program::create_with_source(source, context_);
    const cl_int status =
        clBuildProgram(program, 1, &device_.get(), options.c_str(), nullptr, nullptr);
    if (status != CL_SUCCESS) {
      throw DeviceError(fmt::format("{}\n{}", failure("build a kernel", status).what(),
                                    with_true_places(log_of(program, device_), source)),
                        status);
    }
    return program;
  });
}

/// Nothing if the driver refuses it.
std::optional<compute::program> Compiler::load(const std::string& binary,
                                               const std::string& options) const {
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const compute::program program(
      clCreateProgramWithBinary(context_, 1, &device_.get(), &size, &bytes, nullptr, nullptr),
      false);
  const bool is_built =
      program.get() != nullptr &&
      clBuildProgram(program, 1, &device_.get(), options.c_str(), nullptr, nullptr) == CL_SUCCESS;
  return is_built ? std::optional(program) : std::nullopt;
}

/// Empty if the driver gives none.
std::string Compiler::binary_of(const compute::program& program) const {
  try {
    // A program has a binary for each device of its context.
    const auto devices = program.get_info<std::vector<cl_device_id>>(CL_PROGRAM_DEVICES);
    std::vector<std::string> binaries;
    std::vector<char*> starts;
    for (const std::size_t size :
         program.get_info<std::vector<std::size_t>>(CL_PROGRAM_BINARY_SIZES))
      binaries.emplace_back(size, '\0');
    starts.reserve(binaries.size());
    for (std::string& binary : binaries) starts.push_back(binary.data());
    check("read a binary", clGetProgramInfo(program, CL_PROGRAM_BINARIES,
                                            starts.size() * sizeof(char*), starts.data(), nullptr));
    return binaries.at(std::ranges::find(devices, device_.get()) - devices.begin());
  } catch (const std::exception&) {
    return {};
  }
}

}  // namespace papilio::detail
