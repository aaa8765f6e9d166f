#pragma once

// What the opaque handles hold.

#include <variant>

#include "c/problems.hpp"

struct papilio_engine {
  papilio::Engine engine;
  papilio_device device;  ///< Its strings are the engine's.
};

struct papilio_plan {
  using Any =
      std::variant<papilio::Transform, papilio::Convolver, papilio::Layer, papilio::MonarchLayer>;

  template <std::derived_from<papilio::Plan> Kind>
  explicit papilio_plan(const Kind& kind) : plan(kind), eventless(without_events(kind)) {}
  explicit papilio_plan(const papilio::MonarchLayer& layer) : plan(layer), eventless(layer) {}

  Any plan;
  Any eventless;  ///< Copied here, since a copy for each call could allocate.
};

namespace papilio::c {

inline const Engine& engine_of(const papilio_engine* engine) {
  return required("engine", engine).engine;
}

/// The refusal of a plan that another family of functions runs.
InvalidArgument wrong_kind(const papilio_plan& plan);

template <typename Kind>
const Kind& plan_of(const papilio_plan* plan) {
  const Kind* const held = std::get_if<Kind>(&required("plan", plan).plan);
  if (held == nullptr) throw wrong_kind(*plan);
  return *held;
}

/// The same, but it makes no events unless the call asks for one.
template <typename Kind>
const Kind& plan_for(const papilio_call* call, const papilio_plan* plan) {
  const Kind& with_events = plan_of<Kind>(plan);
  const bool asks = call != nullptr && (call->event != nullptr || call->first_event != nullptr);
  return asks ? with_events : std::get<Kind>(plan->eventless);
}

template <typename Problem>
papilio_plan* new_plan(const papilio_engine* engine, const Problem& problem,
                       const papilio_plan_options* options) {
  const papilio_plan_options& given = known_or_zeros("options", options);
  return new papilio_plan{
      engine_of(engine).plan(problem, to_cpp(given.tuning), to_cpp(given.hooks))};
}

}  // namespace papilio::c
