#include "runtime/hooks.hpp"

#include <bit>
#include <cstring>
#include <regex>

#include "codegen/hooks.hpp"
#include "codegen/private_names.hpp"
#include "plan/check_range.hpp"
#include "runtime/arguments.hpp"

namespace papilio::detail {
namespace {

/// std::regex takes a frame of the stack for each character.
constexpr std::size_t longest_type = 256;

void check_text(const Hook& hook, std::string_view name) {
  if (hook.source.empty()) {
    if (hook.function.empty() && hook.parameters.empty()) return;
    throw InvalidArgument(
        fmt::format("hooks.{}.source is empty, but must define its function", name));
  }
  if (hook.source.find('\0') != std::string::npos) {
    throw InvalidArgument(fmt::format(
        "hooks.{}.source has a null character, where a compiler would stop reading", name));
  }
  if (!is_identifier(hook.function)) {
    throw InvalidArgument(fmt::format("hooks.{}.function is {:?}, which is no name of a function",
                                      name, hook.function));
  }
  for (const std::string& type : hook.parameters) {
    check_range(fmt::format("the length of a type in hooks.{}.parameters", name), type.size(), 1,
                longest_type);
    std::string words = "_" + type;
    std::erase_if(words, [](char c) { return c == ' ' || c == '*'; });
    if (words.size() > 1 && is_identifier(words)) continue;
    throw InvalidArgument(
        fmt::format("hooks.{}.parameters has {:?}, which is no name of a type", name, type));
  }
}

bool has_size(HookArgument::Kind kind, std::size_t bytes) {
  using Kind = HookArgument::Kind;
  if (kind == Kind::buffer) return bytes == sizeof(cl_mem);
  if (kind == Kind::real) return bytes == sizeof(cl_float) || bytes == sizeof(cl_double);
  if (kind == Kind::integer) return std::has_single_bit(bytes) && bytes <= sizeof(cl_long);
  return bytes > 0;
}

/// As far as its name tells. The driver checks the size.
bool suits(const HookArgument& argument, const std::string& type) {
  using Kind = HookArgument::Kind;
  static const std::regex real(R"(\b(float|double)\b)");
  static const std::regex integer(R"(\bu?(char|short|int|long)\b)");
  if (type.find('*') != std::string::npos) return argument.kind() == Kind::buffer;
  if (std::regex_search(type, real)) return argument.kind() == Kind::real;
  if (std::regex_search(type, integer)) return argument.kind() == Kind::integer;
  return argument.kind() != Kind::buffer;
}

/// Whether clSetKernelArg gives this status for a value that does not suit its parameter.
bool blames_argument(cl_int status) {
  return status == CL_INVALID_ARG_SIZE || status == CL_INVALID_ARG_VALUE ||
         status == CL_INVALID_MEM_OBJECT || status == CL_INVALID_SAMPLER;
}

}  // namespace

std::shared_ptr<const Hooks> checked(const Hooks& hooks) {
  check_text(hooks.load, "load");
  check_text(hooks.store, "store");
  const bool has_any =
      !hooks.load.source.empty() || !hooks.store.source.empty() || hooks.stores_real;
  return has_any ? std::make_shared<const Hooks>(hooks) : nullptr;
}

HookProbe::HookProbe(Engine::State& engine, const Hooks& hooks, const Schedule& schedule)
    : types_(parameter_types(hooks)), context_(engine.context) {
  try {
    program_ = engine.programs.request(probe_of(hooks, schedule), "-w")->get();
  } catch (const DeviceError& error) {
    if (error.status() != CL_BUILD_PROGRAM_FAILURE) throw;
    throw InvalidArgument(fmt::format("hooks do not compile: {}", error.what()));
  }
}

void HookProbe::check(std::span<const HookArgument> arguments) const {
  if (arguments.size() != types_.size()) {
    throw InvalidArgument(fmt::format("the hooks have {} parameters, but were given {} arguments",
                                      types_.size(), arguments.size()));
  }
  auto kernel =
      attempt("create a kernel", [&] { return compute::kernel(program_, "papilio_probe"); });
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string name = fmt::format("hook argument {}", i + 1);
    const auto mismatch = [&] {
      return InvalidArgument(fmt::format("{} does not suit its parameter, a {}", name, types_[i]));
    };
    if (!suits(arguments[i], types_[i])) throw mismatch();
    if (arguments[i].kind() == HookArgument::Kind::buffer) {
      const BufferArgument in_context(name, arguments[i].buffer(), {}, context_);
    }
    try {
      set_argument(kernel, i + 1, arguments[i]);
    } catch (const compute::opencl_error& error) {
      if (blames_argument(error.error_code())) throw mismatch();
      throw failure("set a hook's argument", error.error_code());
    }
  }
}

void set_argument(compute::kernel& kernel, std::size_t index, const HookArgument& argument) {
  if (argument.kind() == HookArgument::Kind::buffer) {
    kernel.set_arg(index, argument.buffer());
  } else {
    kernel.set_arg(index, argument.bytes().size(), argument.bytes().data());
  }
}

}  // namespace papilio::detail

papilio::HookArgument::HookArgument(Kind kind, std::span<const std::byte> bytes) : kind_(kind) {
  if (!detail::has_size(kind, bytes.size())) {
    throw InvalidArgument(fmt::format("size is {}, which no value of its kind has", bytes.size()));
  }
  if (kind == Kind::buffer) {
    cl_mem buffer = nullptr;
    std::memcpy(&buffer, bytes.data(), bytes.size());
    *this = HookArgument(buffer);
  } else {
    bytes_.assign(bytes.begin(), bytes.end());
  }
}

papilio::HookArgument::HookArgument(cl_mem buffer) {
  if (buffer == nullptr) return;
  detail::check("retain a hook's buffer", clRetainMemObject(buffer));
  buffer_.reset(buffer, clReleaseMemObject);
}

papilio::HookArgument::HookArgument(const Buffer& buffer) : HookArgument(buffer.memory) {
  if (buffer.offset == 0 && buffer.imaginary_memory == nullptr) return;
  throw InvalidArgument(
      "a hook's buffer has an offset or two planes: pass those as arguments of their own");
}
