#include "runtime/programs.hpp"

#include <regex>
#include <sstream>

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

compute::program compile(const std::string& source, const std::string& options,
                         const compute::context& context, const compute::device& device) {
  return attempt("create a program", [&] {
    auto program = compute::program::create_with_source(source, context);
    const cl_int status =
        clBuildProgram(program, 1, &device.get(), options.c_str(), nullptr, nullptr);
    if (status != CL_SUCCESS) {
      throw DeviceError(fmt::format("{}\n{}", failure("build a kernel", status).what(),
                                    with_true_places(program.get_build_info<std::string>(
                                                         CL_PROGRAM_BUILD_LOG, device),
                                                     source)),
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
