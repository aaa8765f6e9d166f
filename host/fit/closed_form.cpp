#include "fit/closed_form.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "fit/circulant.hpp"
#include "fit/merge.hpp"
#include "fit/orders.hpp"

namespace papilio::detail::fitting {
namespace {

// The share of the best error so far that a later candidate has to get below. Those of one size
// come in order of simplicity, and a permutation is not worth a chance gain.
constexpr double same_size_share = 0.99;
constexpr double larger_share = 0.5;

/// Tries families of layers from the smallest to the largest.
class Search {
 public:
  Search(const Target& target, const FitOptions& options)
      : target_(target),
        options_(options),
        width_(width_for(target.columns, options)),
        orders_(options.permute ? arrangements(target, width_) : std::vector<Arrangement>(1)) {}

  Factors run() && {
    const bool complex_asked = options_.complex.value_or(target_.type.complex);
    try_blocks(fit_butterfly, complex_asked, true);
    if (options_.complex == false) return std::move(best_);
    if (!target_.type.complex) try_blocks(fit_real_part, true, complex_asked);

    if (options_.blocks == 1 || options_.stride == Stride::increasing) return std::move(best_);
    try_circulant(width_, options_.blocks && best_.layer.complex);
    const std::size_t toeplitz_width = std::bit_ceil(target_.rows + target_.columns - 1);
    if (!options_.width && toeplitz_width > width_) try_circulant(toeplitz_width, false);
    return std::move(best_);
  }

 private:
  [[nodiscard]] bool done() const { return error_ <= options_.tolerance; }

  [[nodiscard]] Butterfly layer_of(std::size_t width, bool complex) const {
    const bool real_part = complex && !target_.type.complex;
    Butterfly layer{.in_size = target_.columns,
                    .out_size = target_.rows,
                    .scalar = target_.type.scalar,
                    .complex = complex,
                    .real_input = real_part,
                    .real_output = real_part};
    if (width != std::bit_ceil(target_.columns)) layer.width = width;
    return layer;
  }

  void begin_family(bool same_size) {
    bar_ = error_ * (same_size ? same_size_share : larger_share);
  }

  void consider(Factors candidate) {
    const double error = target_.error_of(candidate);
    if (!(error < bar_ || error <= options_.tolerance)) return;  // NaN is no better.
    best_ = std::move(candidate);
    error_ = error;
    begin_family(true);
  }

  void try_blocks(StackFit* fit_stack, bool complex, bool same_size) {
    begin_family(same_size);
    for (const Arrangement& order : orders_) {
      for (const Stride stride : {Stride::increasing, Stride::decreasing}) {
        if (done()) return;
        if (options_.stride.value_or(stride) == stride) {
          try_block(fit_stack, complex, order, Block{width_, stride});
        }
      }
    }
  }

  /// One slab serves all candidates, since fresh pages cost more than the fit itself.
  Slab& gather(const Arrangement& order, std::size_t top) {
    slab_.rows = std::min(width_, target_.rows - top);
    slab_.width = width_;
    slab_.values.resize(slab_.rows * width_);
    for (std::size_t row = 0; row < slab_.rows; ++row) {
      const std::size_t source = order.rows.empty() ? top + row : order.rows[top + row];
      const std::span<Complex> values = slab_.row(row);
      for (std::size_t c = 0; c < target_.columns; ++c) {
        values[c] = target_.at(source, order.columns.empty() ? c : order.columns[c]);
      }
      std::ranges::fill(values.subspan(target_.columns), Complex{});
    }
    return slab_;
  }

  void try_block(StackFit* fit_stack, bool complex, const Arrangement& order, const Block& block) {
    Factors candidate{layer_of(width_, complex), {}};
    candidate.layer.stride = block.stride;
    candidate.layer.input_permutation = order.columns;
    candidate.layer.output_permutation = inverse(order.rows);
    const double bar = std::max(bar_, options_.tolerance);
    double lost = 0;
    for (std::size_t top = 0; top < target_.rows; top += width_) {
      const auto twiddle = fit_stack(gather(order, top), block, lost, bar * bar * target_.energy);
      if (!twiddle) return;
      for (const Complex weight : *twiddle) {
        candidate.twiddle.push_back(weight.real());
        if (complex) candidate.twiddle.push_back(weight.imag());
      }
    }
    consider(std::move(candidate));
  }

  void try_circulant(std::size_t width, bool same_size) {
    if (done()) return;
    begin_family(same_size);
    consider(fit_circulant(target_, layer_of(width, true)));
  }

  const Target& target_;
  const FitOptions& options_;
  std::size_t width_;
  std::vector<Arrangement> orders_;
  Slab slab_;
  Factors best_;
  double error_ = std::numeric_limits<double>::infinity();
  double bar_ = error_;  ///< What a candidate of the present family has to get below.
};

}  // namespace

Factors closed_form(const Target& target, const FitOptions& options) {
  return Search(target, options).run();
}

}  // namespace papilio::detail::fitting
