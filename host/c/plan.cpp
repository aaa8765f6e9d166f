#include "c/handles.hpp"
#include "io/input_file.hpp"

using namespace papilio;
using namespace papilio::c;

namespace {

constexpr auto placement_of = choices<Placement>(Placement::out_of_place, Placement::in_place);

/// Calls `ask` with the C++ plan, whatever its kind, and the direction.
template <typename Ask>
auto ask_plan(const papilio_plan* plan, papilio_direction direction, const Ask& ask) {
  const Direction asked = direction_of("direction", direction);
  return std::visit([&](const auto& held) { return ask(held, asked); },
                    required("plan", plan).plan);
}

HookArgument hook_argument(std::size_t index, const papilio_argument& given) {
  using Kind = HookArgument::Kind;
  constexpr auto kind_of = choices<Kind>(Kind::buffer, Kind::real, Kind::integer, Kind::other);
  return io::about(fmt::format("arguments[{}]", index), [&] {
    return HookArgument(kind_of("kind", given.kind),
                        items("value", static_cast<const std::byte*>(given.value), given.size));
  });
}

}  // namespace

InvalidArgument papilio::c::wrong_kind(const papilio_plan& plan) {
  constexpr std::array uses{"a transform: run it with papilio_forward",
                            "a convolution: run it with papilio_convolve",
                            "a butterfly: run it with papilio_butterfly_forward",
                            "a Monarch layer: run it with papilio_monarch_forward"};
  return InvalidArgument{fmt::format("plan is {}", uses.at(plan.plan.index()))};
}

void papilio_plan_destroy(papilio_plan* plan) { delete plan; }

papilio_status papilio_plan_passes(const papilio_plan* plan, papilio_direction direction,
                                   size_t* passes, papilio_error** error) {
  return produce("passes", passes, error, [&] {
    return ask_plan(plan, direction,
                    [](const auto& held, Direction way) { return held.passes(way); });
  });
}

papilio_status papilio_plan_explain(const papilio_plan* plan, papilio_direction direction,
                                    char** text, papilio_error** error) {
  return produce("text", text, error, [&] {
    return ask_plan(plan, direction,
                    [](const auto& held, Direction way) { return give_text(held.explain(way)); });
  });
}

papilio_status papilio_plan_source(const papilio_plan* plan, papilio_direction direction,
                                   char** text, papilio_error** error) {
  return produce("text", text, error, [&] {
    return ask_plan(plan, direction,
                    [](const auto& held, Direction way) { return give_text(held.source(way)); });
  });
}

papilio_status papilio_plan_scratch_bytes(const papilio_plan* plan, papilio_direction direction,
                                          papilio_placement placement, size_t* bytes,
                                          papilio_error** error) {
  return produce("bytes", bytes, error, [&] {
    const Placement place = placement_of("placement", placement);
    return ask_plan(plan, direction, [&]<typename Kind>(const Kind& held, Direction way) {
      if constexpr (std::same_as<Kind, Layer>) {
        return held.scratch_bytes(way, place);
      } else if constexpr (std::same_as<Kind, MonarchLayer>) {
        return held.scratch_bytes(way);
      } else {
        return held.scratch_bytes(place);
      }
    });
  });
}

papilio_status papilio_plan_with(const papilio_plan* plan, const papilio_argument* arguments,
                                 size_t count, papilio_plan** bound, papilio_error** error) {
  return produce("bound", bound, error, [&] {
    std::vector<HookArgument> values;
    for (const papilio_argument& argument : items("arguments", arguments, count)) {
      values.push_back(hook_argument(values.size(), argument));
    }
    const auto bind = [&]<typename Kind>(const Kind& held) -> papilio_plan* {
      if constexpr (std::same_as<Kind, MonarchLayer>) {
        throw InvalidArgument("plan is a Monarch layer, which has no hooks to take arguments");
      } else {
        return new papilio_plan{held.with(std::move(values))};
      }
    };
    return std::visit(bind, required("plan", plan).plan);
  });
}
