#include "codegen/hooks.hpp"

#include <regex>

#include <fmt/format.h>

#include "codegen/preamble.hpp"
#include "codegen/private_names.hpp"

namespace papilio::detail {
namespace {

/// Defines what kernels/hook.cl calls, for a hook whose arguments begin at number `first`.
std::string call_of(const Hook& hook, std::string_view name, std::size_t first) {
  std::string arguments;
  for (std::size_t i = 0; i < hook.parameters.size(); ++i)
    arguments += fmt::format(", papilio_all.papilio_argument{}", first + i);
  return fmt::format(
      "#define papilio_{}(papilio_element, papilio_number, papilio_all) {}(papilio_element, "
      "papilio_number{})\n",
      name, hook.function, arguments);
}

std::string prelude(const Hooks& hooks) {
  std::string text = "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n";
  // The blank line ends one that the caller continued with a backslash.
  text += fmt::format("#line 1 \"load_hook\"\n{}\n\n", hooks.load.source);
  if (hooks.store.source != hooks.load.source)
    text += fmt::format("#line 1 \"store_hook\"\n{}\n\n", hooks.store.source);

  // These words keep their names in papilio's code, so the caller's macros must end here.
  for (const char* word : {"x", "y", "z", "w", "lo", "hi", "even", "odd", "aligned", "packed"}) {
    text += fmt::format("#undef {}\n", word);
  }

  const std::regex own_const(R"(\bconst\b(?![^*]*\*))");  // The fields are assigned to.
  std::string fields;
  std::string parameters;
  std::string values;
  for (std::size_t i = 0; const std::string& type : parameter_types(hooks)) {
    fields += fmt::format("{} papilio_argument{}; ", std::regex_replace(type, own_const, ""), i);
    parameters += fmt::format(", {} papilio_argument{}", type, i);
    const bool is_buffer = type.find('*') != std::string::npos;
    values += is_buffer ? fmt::format("({})papilio_ALIGNED(papilio_argument{}), ", type, i)
                        : fmt::format("papilio_argument{}, ", i);
    ++i;
  }
  text += fmt::format(
      "#line 1 \"hook_parameters\"\ntypedef struct {{ {}int papilio_end; }} "
      "papilio_hook_arguments;\n",
      fields);
  text += fmt::format("#define papilio_hook_parameters {}\n#define papilio_hook_values {}0\n",
                      parameters, values);
  return text + call_of(hooks.load, "load_hook", 0) +
         call_of(hooks.store, "store_hook", hooks.load.parameters.size());
}

}  // namespace

std::vector<std::string> parameter_types(const Hooks& hooks) {
  std::vector<std::string> types = hooks.load.parameters;
  types.insert(types.end(), hooks.store.parameters.begin(), hooks.store.parameters.end());
  return types;
}

std::string with_hooks(const Hooks& hooks, const std::string& source) {
  return prelude(hooks) + with_private_names(source, "papilio_");
}

std::string probe_of(const Hooks& hooks, const Schedule& schedule) {
  const std::string_view real = real_type(schedule.passes.front().scalar);
  std::string body;
  // Calling a function shows that it exists, and declaring it again that its types agree.
  const auto declare = [&](const Hook& hook, std::string_view name, bool takes_complex,
                           bool gives_complex) {
    if (hook.source.empty()) return;
    const std::string result = fmt::format("{}{}", real, gives_complex ? "2" : "");
    body += fmt::format(
        "#line 1 \"signature of {0}\"\n"
        "void papilio_try_{0}(__global {1}* papilio_result, papilio_hook_arguments papilio_given) "
        "{{"
        " *papilio_result = papilio_{0}(0, 0, papilio_given); }}\n",
        name, result);
    body += fmt::format("{} {}({}{}, ulong", result, hook.function, real, takes_complex ? "2" : "");
    for (const std::string& type : hook.parameters) body += ", " + type;
    body += ");\n";
  };
  const bool input = schedule.input.type.complex;
  const bool output = schedule.output.type.complex;
  declare(hooks.load, "load_hook", input, input);
  declare(hooks.store, "store_hook", output || hooks.stores_real, output);
  return prelude(hooks) + body +
         "__kernel void papilio_probe(__global char* papilio_unused papilio_hook_parameters) {}\n";
}

}  // namespace papilio::detail
