#pragma once

#include <cstddef>
#include <memory>

#include <papilio/export.h>
#include <papilio/data.hpp>
#include <papilio/engine.hpp>
#include <papilio/event.hpp>

namespace papilio {

/// As torch.optim.SGD.
struct Sgd {
  double rate = 0.01;
  double momentum = 0;
  double weight_decay = 0;
};

/// As torch.optim.AdamW, which is Adam while `weight_decay` is zero.
struct Adam {
  double rate = 1e-3;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double epsilon = 1e-8;
  double weight_decay = 0;
};

/// Updates one array of f32 or f64 parameters on the device, and holds its moments. The two parts
/// of a complex parameter are updated separately. One thread may use it at a time.
class PAPILIO_API Optimizer {
 public:
  Optimizer(const Engine& engine, const Sgd& rule, ElementType type, std::size_t elements);
  Optimizer(const Engine& engine, const Adam& rule, ElementType type, std::size_t elements);
  Optimizer(Optimizer&& other) noexcept;
  Optimizer& operator=(Optimizer&& other) noexcept;
  ~Optimizer();

  /// For the steps that are enqueued from now on.
  void set_rate(double rate);

  /// Enqueues one step, after `wait` and after the step before it.
  Event step(Queue queue, Buffer parameters, Buffer gradient, WaitList wait = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace papilio
