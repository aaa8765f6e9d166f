// The cases that run a layer backward. The testbed's input is the gradient of the layer's output,
// and its output is that of the layer's input, so these are checked like any other rows.

#include <algorithm>
#include <cmath>

#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>

#include "bench/checker.hpp"
#include "bench/families.hpp"
#include "bench/library.hpp"

namespace papilio::tools {
namespace {

namespace compute = boost::compute;

using Signal = reference::Signal<long double>;

/// Adam's first step moves each part of each value by the rate, against its gradient's sign.
Signal after_first_step(const Adam& rule, Signal values, const Signal& gradient) {
  const auto direction = [&](long double slope) {
    return slope / (std::abs(slope) + rule.epsilon);
  };
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] -= std::complex{rule.rate * direction(gradient[i].real()),
                              rule.rate * direction(gradient[i].imag())};
  }
  return values;
}

class TrainingJob final : public Job {
 public:
  explicit TrainingJob(const Task& task) : Job(task), in_(testbed().other_input()) {
    if (work().operation->family == Family::step) out_ = testbed().other_input();
  }

  void plan() override {
    layer_ = without_events(engine_.plan(layer_of(work())));
    // The same work as at any rate, but every step sees the weights that the reference has.
    if (out_) start_optimizer({.rate = 0});
  }

  void enqueue() override {
    if (out_) layer_->forward(queue_, {twiddle_}, in_.get(), out_.get());
    layer_->backward(queue_, {twiddle_}, in_.get(), testbed().input(),
                     {testbed().output(), grad_twiddle_});
    if (out_) optimizer_->step(queue_, twiddle_, grad_twiddle_);
  }

  std::optional<std::size_t> passes() const override {
    return layer_->passes(Direction::backward) + (out_ ? layer_->passes() : 0);
  }

  /// The twiddle's gradient is a sum over the batch, to which rows of zeros add nothing. One more
  /// run, with zeros outside the sampled rows, spares the host the rest.
  double check_other_results() override {
    constexpr Adam visible{.rate = 0.5};
    const reference::Layer<long double> host{layer_of(work()), to_signal<long double>(weights())};
    const Signal input = read_samples(in_.get());
    const double output_error = out_ ? reference::relative_error(read_samples(out_.get()),
                                                                 reference::butterfly(host, input))
                                     : 0;

    clear_unsampled_rows();
    if (out_) start_optimizer(visible);
    enqueue();
    const Signal gradient = read_weights(grad_twiddle_);
    const Signal expected =
        reference::butterfly_gradients(host, input, read_samples(testbed().input())).twiddle;
    const Signal updated = out_ ? after_first_step(visible, host.twiddle, gradient) : host.twiddle;
    return std::max({output_error, reference::relative_error(gradient, expected),
                     reference::relative_error(read_weights(twiddle_), updated)});
  }

 private:
  void start_optimizer(const Adam& rule) {
    optimizer_.emplace(engine_, rule, weights().type, product(weights().shape));
  }

  Signal read_weights(const Tensor& tensor) const {
    const Array array(weights().shape, weights().type);
    tensor.read(array.output());
    return to_signal<long double>(array);
  }

  Signal read_samples(cl_mem buffer) {
    const Row row = work().input();
    const Array samples({rows_.size(), row.length()}, row.type);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      queue_.enqueue_read_buffer(compute::buffer(buffer), rows_[i] * row.bytes(), row.bytes(),
                                 &samples.bytes.as()[i * row.bytes()]);
    }
    return to_signal<long double>(samples);
  }

  void clear_unsampled_rows() {
    constexpr cl_uchar zero = 0;
    const std::size_t bytes = work().input().bytes();
    for (std::size_t i = 1; i < rows_.size(); ++i) {
      const std::size_t first = rows_[i - 1] + 1;
      if (first == rows_[i]) continue;
      queue_.enqueue_fill_buffer(compute::buffer(in_.get()), &zero, 1, first * bytes,
                                 (rows_[i] - first) * bytes);
    }
  }

  compute::command_queue queue_{testbed().queue()};
  Engine engine_ = testbed().new_engine();
  std::vector<std::size_t> rows_ = sample_rows(work());
  Tensor twiddle_{engine_, weights().input()};
  Tensor grad_twiddle_{engine_, weights().type, product(weights().shape)};
  DeviceMemory in_;
  DeviceMemory out_;  ///< Only a whole step has one.
  std::optional<Layer> layer_;
  std::optional<Optimizer> optimizer_;
};

}  // namespace

std::unique_ptr<Job> make_training_job(const Task& task) { return make_job<TrainingJob>(task); }

}  // namespace papilio::tools
