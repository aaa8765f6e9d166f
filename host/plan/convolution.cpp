#include "plan/convolution.hpp"

#include <utility>

#include "plan/cooley_tukey.hpp"

namespace papilio::detail {
namespace {

/// The forward sweeps leave the pieces of a bin's number in the opposite order.
Product in_stored_order(const Sizes& pieces, Spectrum spectrum) {
  return {std::make_shared<Product::Entries>([pieces, natural = std::move(spectrum)] {
    const std::vector<Precise> bins = natural();
    const Sizes weights = falling_weights(pieces);
    std::vector<Precise> stored(bins.size());
    for (std::size_t k = 0; k < bins.size(); ++k) {
      std::size_t position = 0;
      for (std::size_t p = 0, rest = k; p < pieces.size(); rest /= pieces[p++]) {
        position += rest % pieces[p] * weights[p];
      }
      stored[position] = bins[k];
    }
    return stored;
  })};
}

}  // namespace

std::vector<Sweep> convolution(std::size_t axis, const Sizes& pieces, Spectrum spectrum,
                               const std::optional<Operation>& with_product, const Style& style) {
  std::vector<Sweep> sweeps;
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    Sweep& sweep = sweeps.emplace_back(cooley_tukey(axis, pieces, piece, true, style));
    sweep.source.pieces = sweep.target.pieces = falling_weights(pieces);
  }

  // The inverse FFT is the forward one between two conjugations.
  Sweep& middle = sweeps.back();
  const Sweep back = transposed(middle);
  const Form bin = position(middle, middle.target);
  middle.turns.back().order = middle.target.digits;
  middle.end_with({in_stored_order(pieces, std::move(spectrum)), bin});
  if (with_product) middle.end_with({*with_product, bin});
  middle.end_with({Conjugate{}});
  for (const Action& action : back.turns.front().actions) middle.end_with(action);
  middle.turns.insert(middle.turns.end(), back.turns.begin() + 1, back.turns.end());
  middle.target = back.target;

  for (std::size_t piece = pieces.size() - 1; piece-- > 0;)
    sweeps.push_back(transposed(sweeps[piece]));
  sweeps.back().end_with({Conjugate{}});
  return sweeps;
}

}  // namespace papilio::detail
