#pragma once

#include "runtime/plan_state.hpp"

namespace papilio::test {

inline Plan::State& state_of(const Plan& plan) {
  struct Opened : Plan {
    explicit Opened(const Plan& other) : Plan(other) {}
    using Plan::state;
  };
  return Opened(plan).state();
}

}  // namespace papilio::test
