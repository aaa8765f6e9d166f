#include "checks/probes.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "checks/convolutions.hpp"
#include "checks/layer_rig.hpp"

namespace papilio::checks {
namespace {

constexpr double fraction = 0.125;

Scalar arithmetic_of(ElementType type) {
  return type.scalar == Scalar::f64 ? Scalar::f64 : Scalar::f32;
}

/// `result` may use `value`, its `gain`, and the `fraction`.
Hook probe(const char* name, ElementType type, bool gives_real, const char* result) {
  const std::string real = arithmetic_of(type) == Scalar::f64 ? "double" : "float";
  const std::string value = type.complex ? real + "2" : real;
  constexpr const char* source = R"(
    {4} {0}({2} value, ulong index, __global const {1}* gains, ulong count,
            __global float* strays, {1} fraction) {{
      if (index >= count) {{
        *strays = 1;
        return 0;
      }}
      const {1} gain = gains[index];
      return {3};
    }})";
  return {fmt::format(source, name, real, value, result, gives_real ? real : value),
          name,
          {fmt::format("__global const {}*", real), "ulong", "__global float*", real}};
}

long double leaky(long double part) { return std::max(part, part * fraction); }

}  // namespace

ProbeHooks::ProbeHooks(const Engine& engine, const Probes& probes, const ArrayLayout& source,
                       const ArrayLayout& target)
    : engine_(engine),
      probes_(probes),
      strays_(engine, real_f32, 1),
      hooks_{.stores_real = probes.stores_real, .direction = probes.direction} {
  if (probes.load) {
    hooks_.load = probe("on_load", source.type, false, "(value + fraction) * gain");
    hooks_.load.period = probes.period;
    load_gains_ = add_arguments(source, 11);
  }
  if (probes.store) {
    hooks_.store = probe("on_store", target.type, probes.stores_real,
                         probes.stores_real ? "(fmax(value.x, value.x * fraction) - value.y) * gain"
                                            : "fmax(value, value * fraction) * gain");
    hooks_.store.period = probes.period;
    store_gains_ = add_arguments(target, 12);
  }
}

Values ProbeHooks::add_arguments(const ArrayLayout& array, unsigned seed) {
  // Near 1 or -1, so that every element weighs alike in the error.
  Values gains = random_values({Scalar::f16}, array.count(), seed);
  std::vector<float> on_host;
  for (auto& gain : gains) {
    on_host.push_back(static_cast<float>(gain.real() / 4 + (gain.real() < 0 ? -0.875L : 0.875L)));
    gain = on_host.back();
  }
  for (std::size_t i = probes_.period; probes_.period > 0 && i < gains.size(); ++i)
    gains[i] = gains[i - probes_.period];
  const Scalar scalar = arithmetic_of(array.type);
  const Tensor on_device(engine_, on_host, scalar);
  const HookArgument constant =
      scalar == Scalar::f64 ? HookArgument(fraction) : HookArgument(static_cast<float>(fraction));
  arguments_.insert(arguments_.end(),
                    {on_device, cl_ulong{array.count()}, Buffer(strays_).memory, constant});
  return gains;
}

void ProbeHooks::check(Run run, const Trial& trial) const {
  const std::complex<long double> shift(fraction, run.source.type.complex ? fraction : 0);
  run.apply = [&, transform = run.apply](Values values) {
    for (std::size_t i = 0; i < load_gains_.size(); ++i) {
      values[i] = (values[i] + shift) * load_gains_[i];
    }
    values = transform(values);
    for (std::size_t i = 0; i < store_gains_.size(); ++i) {
      const std::complex bent(leaky(values[i].real()), leaky(values[i].imag()));
      values[i] = (probes_.stores_real ? bent.real() - values[i].imag() : bent) * store_gains_[i];
    }
    return values;
  };
  run.target.type.complex &= !probes_.stores_real;
  // The hooks' own arithmetic rounds too.
  run.bound += run.source.type.scalar == Scalar::f64 ? reference::unit_roundoff<double>
                                                     : reference::unit_roundoff<float>;
  run.problem += fmt::format(", {}", name_of(probes_));
  check_run(engine_, run, trial);

  std::vector<float> strays(1);
  strays_.read(strays);
  require(strays.front() == 0, "a hook was given an index outside its array");
}

std::string name_of(const Probes& probes) {
  return fmt::format("hooks: load {}, store {}, stores_real {}, forward {}", probes.load,
                     probes.store, probes.stores_real, probes.direction == Direction::forward);
}

Convolver check_hooked(const Engine& engine, const Convolution& problem, const Probes& probes,
                       const Trial& trial) {
  const ProbeHooks hooks(engine, probes, input_layout(problem), output_layout(problem));
  Convolver convolver = hooks.plan(problem, trial.tuning);
  hooks.check(run_of(engine, convolver, problem, trial), trial);
  return convolver;
}

Layer check_hooked(const Engine& engine, const Butterfly& problem, const Probes& probes,
                   const Trial& trial) {
  const LayerRig rig(engine, problem, trial);
  const Run plain = rig.forward_run(rig.layer());
  const ProbeHooks hooks(engine, probes, plain.source, plain.target);
  Layer layer = hooks.plan(problem, trial.tuning);
  Trial possible = rig.forward_trial();
  possible.in_place &= !probes.stores_real;
  hooks.check(rig.forward_run(layer), possible);
  return layer;
}

}  // namespace papilio::checks
