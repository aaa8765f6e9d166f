#include "runtime/chunk_hooks.hpp"

#include <iterator>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "codegen/preamble.hpp"

namespace papilio::detail {
namespace {

/// Each time that the index passes the end of a cut axis, it skips what the chunk leaves out.
std::string index_in(const Sizes& whole, const Sizes& part) {
  std::string index = "papilio_chunk_first + papilio_chunk_index";
  const Sizes weights = falling_weights(whole);
  const Sizes part_weights = falling_weights(part);
  for (std::size_t axis = 0; axis < whole.size(); ++axis) {
    const std::size_t period = part[axis] * part_weights[axis];
    if (part[axis] == whole[axis] || period == product(part)) continue;
    index += fmt::format(" + papilio_chunk_index / {}UL * {}UL", period,
                         (whole[axis] - part[axis]) * weights[axis]);
  }
  return index;
}

struct Signature {
  std::string takes;
  std::string gives;
};

/// Points `hook` to a new function, and returns its definition.
std::string wrap(Hook& hook, std::string_view name, const Signature& types,
                 const std::string& index) {
  if (hook.source.empty()) return {};
  std::string parameters;
  std::string arguments;
  for (std::size_t i = 0; i < hook.parameters.size(); ++i) {
    parameters += fmt::format(", {} papilio_chunk_argument{}", hook.parameters[i], i);
    arguments += fmt::format(", papilio_chunk_argument{}", i);
  }
  const std::size_t period = std::exchange(hook.period, 0);
  std::string text = fmt::format(
      "{} {}({} papilio_chunk_value, ulong papilio_chunk_index{}, ulong papilio_chunk_first) {{\n"
      "  return {}(papilio_chunk_value, {}{});\n}}\n",
      types.gives, name, types.takes, parameters, hook.function,
      period > 0 ? fmt::format("({}) % {}UL", index, period) : index, arguments);
  hook.function = name;
  hook.parameters.emplace_back("ulong");
  return text;
}

}  // namespace

Hooks chunk_hooks(Hooks hooks, const Batch& batch, const Schedule& schedule, const Sizes& lengths) {
  const auto type = [&](bool complex) {
    return fmt::format("{}{}", real_type(schedule.passes.front().scalar), complex ? "2" : "");
  };
  const auto index = [&](const Array& array) {
    return index_in(array.shape, batch.part(array, lengths).shape);
  };
  const bool input = schedule.input.type.complex;
  const bool output = schedule.output.type.complex;
  // Equal sources are compiled once, so both hooks get all of the text.
  std::string source =
      fmt::format("{}\n\n{}\n\n", hooks.load.source,
                  hooks.store.source == hooks.load.source ? "" : hooks.store.source);
  source += wrap(hooks.load, "papilio_chunk_load", {type(input), type(input)}, index(batch.input));
  source += wrap(hooks.store, "papilio_chunk_store",
                 {type(output || hooks.stores_real), type(output)}, index(batch.output));
  for (Hook* hook : {&hooks.load, &hooks.store}) {
    if (!hook->source.empty()) hook->source = source;
  }
  return hooks;
}

std::vector<HookArgument> chunk_arguments(const Hooks& hooks, const Batch& batch,
                                          const Chunk& chunk, std::vector<HookArgument> arguments) {
  const auto first_in = [&](const Array& array) {
    return HookArgument(cl_ulong{batch.offset(chunk, falling_weights(array.shape))});
  };
  if (!hooks.load.source.empty())
    arguments.insert(arguments.begin() + std::ssize(hooks.load.parameters), first_in(batch.input));
  if (!hooks.store.source.empty()) arguments.push_back(first_in(batch.output));
  return arguments;
}

}  // namespace papilio::detail
