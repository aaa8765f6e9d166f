#pragma once

#include <string>

#include "checks/checks.hpp"

namespace papilio::checks {

using HostLayer = reference::Layer<long double>;
using HostGradients = reference::Gradients<long double>;

/// Which gradients a backward call is asked for.
struct Wanted {
  bool input = true;
  bool twiddle = true;
  bool bias = true;  ///< If the layer has one.
};

std::size_t out_size_of(const Butterfly& problem);
ElementType weight_type_of(const Butterfly& problem);
/// Of the input or the output, whose rows have `size` elements.
ArrayLayout layout_of(const Butterfly& problem, std::size_t size, bool real);
std::string name_of(const Butterfly& problem);
ArrayLayout output_layout(const Butterfly& problem);

/// A layer with random parameters, as the reference takes it.
HostLayer random_layer(const Butterfly& problem, unsigned seed = 1);

/// A planned layer with random weights, input and output's gradient, on the host and the device.
class LayerRig {
 public:
  LayerRig(const Engine& engine, const Butterfly& problem, const Trial& trial = {});

  [[nodiscard]] const Layer& layer() const { return layer_; }
  [[nodiscard]] const HostLayer& parameters() const { return parameters_; }
  [[nodiscard]] const Values& input() const { return input_; }
  [[nodiscard]] const Values& grad_output() const { return grad_output_; }

  /// The device's output for other values.
  [[nodiscard]] Values forward(const HostLayer& parameters, const Values& input) const;
  /// Runs on outputs that start as NaNs, and checks that nothing else is written. The gradients
  /// that are not wanted come back empty.
  [[nodiscard]] HostGradients backward(Wanted wanted = {}) const;

  /// Of any plan of the rig's problem. The run refers to the rig.
  [[nodiscard]] Run forward_run(const Layer& layer) const;
  /// In place only where the input and the output are alike.
  [[nodiscard]] Trial forward_trial() const;

  void check_forward() const;
  /// Against the reference, and a second run against the first, bit for bit.
  void check_backward(Wanted wanted = {}) const;

 private:
  void compare_gradients(Wanted wanted) const;
  /// Holds one NaN where there are no values, since OpenCL has no empty buffers.
  [[nodiscard]] GuardedArray upload(ElementType type, const Values& values) const;
  [[nodiscard]] GuardedArray upload_twiddle(const Values& values) const;
  [[nodiscard]] Weights as_weights(const GuardedArray& twiddle, const GuardedArray& bias) const;

  Engine engine_;
  Butterfly problem_;
  Trial trial_;
  std::string name_;
  Layer layer_;
  ArrayLayout source_;
  ArrayLayout target_;
  ElementType weight_type_;
  HostLayer parameters_;
  Values input_;
  Values grad_output_;
};

/// Checks a layer forward and backward.
Layer check_training(const Engine& engine, const Butterfly& problem, const Trial& trial = {});

}  // namespace papilio::checks
