#include <algorithm>
#include <bit>

#include "reference/reference.hpp"

namespace papilio::reference {
namespace {

/// The 2 x 2 matrices that act at one time, on values that are `stride` apart.
struct Stage {
  std::size_t stride;
  std::size_t first_entry;  ///< Within one stack's twiddles.
};

/// Where one vector lies in a row-major array of shape (batch, groups, size, columns), as the
/// layer sees it: value j is at position order[j] along the mixed axis.
struct Strand {
  std::size_t first;
  std::size_t step;
  const std::vector<std::size_t>& order;

  std::size_t operator[](std::size_t j) const {
    return first + step * (order.empty() ? j : order[j]);
  }
};

/// One stack at work on one vector.
struct Visit {
  Strand input;
  Strand output;
  std::size_t first_output;  ///< Among the group's outputs.
  std::size_t outputs;       ///< The values of this stack that are kept.
  std::size_t first_twiddle;
  std::size_t first_bias;
};

template <typename Real>
void keep_real_parts(Signal<Real>& values) {
  for (auto& value : values) value.imag(0);
}

template <typename Real>
class Network {
 public:
  explicit Network(const Layer<Real>& layer)
      : layer_(layer),
        settings_(layer.settings),
        out_size_(settings_.out_size.value_or(settings_.in_size)),
        width_(settings_.width.value_or(std::bit_ceil(settings_.in_size))),
        destinations_(settings_.output_permutation.size()) {
    for (std::size_t block = 0; block < settings_.blocks; ++block) {
      const bool up = (settings_.stride == Stride::increasing) == (block % 2 == 0);
      for (std::size_t step = 1; step < width_; step *= 2) {
        stages_.push_back({up ? step : width_ / 2 / step, stages_.size() * 2 * width_});
      }
    }
    if (settings_.transpose) std::ranges::reverse(stages_);
    for (std::size_t j = 0; j < destinations_.size(); ++j) {
      destinations_[settings_.output_permutation[j]] = j;
    }
  }

  Signal<Real> forward(const Signal<Real>& input) const {
    Signal<Real> output(input.size() / settings_.in_size * out_size_);
    for_each_visit(input.size(), [&](const Visit& visit) {
      Signal<Real> values = load(visit, input);
      for (const Stage& stage : stages_) values = advance(visit, stage, values);
      for (std::size_t j = 0; j < visit.outputs; ++j) {
        if (settings_.bias) values[j] += layer_.bias[visit.first_bias + j];
        output[visit.output[visit.first_output + j]] = values[j];
      }
    });
    if (settings_.real_output) keep_real_parts(output);
    return output;
  }

  Gradients<Real> backward(const Signal<Real>& input, const Signal<Real>& grad_output) const {
    Gradients<Real> sums{Signal<Real>(input.size()), Signal<Real>(layer_.twiddle.size()),
                         Signal<Real>(settings_.bias ? layer_.bias.size() : 0)};
    for_each_visit(input.size(), [&](const Visit& visit) {
      std::vector<Signal<Real>> entering{load(visit, input)};
      for (const Stage& stage : stages_) entering.push_back(advance(visit, stage, entering.back()));

      Signal<Real> gradient(width_);
      for (std::size_t j = 0; j < visit.outputs; ++j) {
        gradient[j] = grad_output[visit.output[visit.first_output + j]];
        if (settings_.bias) sums.bias[visit.first_bias + j] += gradient[j];
      }
      for (std::size_t time = stages_.size(); time-- > 0;) {
        gradient = retreat(visit, stages_[time], entering[time], gradient, sums.twiddle);
      }
      for (std::size_t j = 0; j < settings_.in_size; ++j) sums.input[visit.input[j]] += gradient[j];
    });
    if (settings_.real_input) keep_real_parts(sums.input);
    return sums;
  }

 private:
  template <typename Work>
  void for_each_visit(std::size_t input_values, const Work& work) const {
    const std::size_t columns = settings_.columns;
    const std::size_t stacks = (out_size_ + width_ - 1) / width_;
    for (std::size_t vector = 0; vector < input_values / settings_.in_size; ++vector) {
      const std::size_t slab = vector / columns;
      const std::size_t group = slab % settings_.groups;
      const auto strand = [&](std::size_t size, const std::vector<std::size_t>& order) {
        return Strand{slab * size * columns + vector % columns, columns, order};
      };
      for (std::size_t stack = 0; stack < stacks; ++stack) {
        work({.input = strand(settings_.in_size, settings_.input_permutation),
              .output = strand(out_size_, destinations_),
              .first_output = stack * width_,
              .outputs = std::min(width_, out_size_ - stack * width_),
              .first_twiddle = (group * stacks + stack) * stages_.size() * 2 * width_,
              .first_bias = group * out_size_ + stack * width_});
      }
    }
  }

  /// Calls work(entry, to, from) for each entry of a stage, which adds a multiple of one value to
  /// another. `entry` is its place in the twiddle tensor.
  template <typename Work>
  void for_each_entry(const Visit& visit, const Stage& stage, const Work& work) const {
    std::size_t entry = visit.first_twiddle + stage.first_entry;
    for (std::size_t pair = 0; pair < width_ / 2; ++pair) {
      const std::size_t low = 2 * stage.stride * (pair / stage.stride) + pair % stage.stride;
      for (const std::size_t row : {low, low + stage.stride}) {
        for (const std::size_t column : {low, low + stage.stride}) {
          settings_.transpose ? work(entry++, column, row) : work(entry++, row, column);
        }
      }
    }
  }

  /// Turns a stored entry into the one that acts, and the gradient of that into the stored one's.
  std::complex<Real> as_asked(std::complex<Real> value) const {
    return settings_.conjugate ? conj(value) : value;
  }

  Signal<Real> load(const Visit& visit, const Signal<Real>& input) const {
    Signal<Real> values(width_);
    for (std::size_t j = 0; j < settings_.in_size; ++j) values[j] = input[visit.input[j]];
    return values;
  }

  Signal<Real> advance(const Visit& visit, const Stage& stage, const Signal<Real>& values) const {
    Signal<Real> next(width_);
    for_each_entry(visit, stage, [&](std::size_t entry, std::size_t to, std::size_t from) {
      next[to] += as_asked(layer_.twiddle[entry]) * values[from];
    });
    return next;
  }

  /// Takes the gradient back through a stage, and adds to that of the stage's entries.
  Signal<Real> retreat(const Visit& visit, const Stage& stage, const Signal<Real>& entering,
                       const Signal<Real>& gradient, Signal<Real>& grad_twiddle) const {
    Signal<Real> earlier(width_);
    for_each_entry(visit, stage, [&](std::size_t entry, std::size_t to, std::size_t from) {
      grad_twiddle[entry] += as_asked(gradient[to] * conj(entering[from]));
      earlier[from] += conj(as_asked(layer_.twiddle[entry])) * gradient[to];
    });
    return earlier;
  }

  const Layer<Real>& layer_;
  const Butterfly& settings_;
  std::size_t out_size_;
  std::size_t width_;
  std::vector<std::size_t> destinations_;  ///< The inverse of the output's permutation.
  std::vector<Stage> stages_;              ///< In the order of time.
};

}  // namespace

template <typename Real>
Signal<Real> butterfly(const Layer<Real>& layer, const Signal<Real>& input) {
  return Network(layer).forward(input);
}

template <typename Real>
Gradients<Real> butterfly_gradients(const Layer<Real>& layer, const Signal<Real>& input,
                                    const Signal<Real>& grad_output) {
  return Network(layer).backward(input, grad_output);
}

template Signal<double> butterfly(const Layer<double>&, const Signal<double>&);
template Signal<long double> butterfly(const Layer<long double>&, const Signal<long double>&);
template Gradients<double> butterfly_gradients(const Layer<double>&, const Signal<double>&,
                                               const Signal<double>&);
template Gradients<long double> butterfly_gradients(const Layer<long double>&,
                                                    const Signal<long double>&,
                                                    const Signal<long double>&);

}  // namespace papilio::reference
