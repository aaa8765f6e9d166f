#include "settings.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace papilio::clfft {
namespace {

Array array_of(const Settings& settings, const Side& side) {
  Array array{{settings.scalar(), side.layout != CLFFT_REAL},
              {settings.batch},
              {{side.distance}, is_planar(side.layout)}};
  for (std::size_t axis = settings.lengths.size(); axis-- > 0;) {
    array.shape.push_back(settings.lengths[axis]);
    array.storage.strides.push_back(side.strides[axis]);
  }
  if (is_hermitian(side.layout)) array.shape.back() = array.shape.back() / 2 + 1;
  return array;
}

void check_transposed(const Settings& settings) {
  const Sizes& strides = settings.output.strides;
  if (settings.lengths.size() == 2 && is_complex(settings.output.layout) && strides[0] == 1 &&
      strides[1] == settings.lengths[0]) {
    return;
  }
  throw DeviceError("only a complex 2-D plan with packed output strides can transpose its result",
                    CLFFT_TRANSPOSED_NOTIMPLEMENTED);
}

void check_in_place(const Settings& settings) {
  const Side& input = settings.input;
  const Side& output = settings.output;
  if (is_planar(input.layout) != is_planar(output.layout)) {
    throw InvalidArgument("one layout is planar and the other is not: set CLFFT_OUTOFPLACE");
  }
  const Sizes& strides = input.strides;
  const auto rank = static_cast<std::ptrdiff_t>(settings.lengths.size());
  const bool agree = std::equal(strides.begin(), strides.begin() + rank, output.strides.begin()) &&
                     (settings.batch == 1 || input.distance == output.distance);
  if (is_complex(input.layout) && !agree) {
    throw DeviceError("in place, a complex plan needs equal strides and distances on both sides",
                      CLFFT_INVALID_PLAN);
  }
}

}  // namespace

Settings::Settings(const Sizes& of_axes) : lengths(of_axes) {
  input.distance = 1;
  for (const std::size_t length : of_axes) {
    input.strides.push_back(input.distance);
    input.distance *= length;
  }
  output = input;
  backward_scale = 1 / static_cast<double>(input.distance);
}

Scalar Settings::scalar() const {
  return precision == CLFFT_DOUBLE || precision == CLFFT_DOUBLE_FAST ? Scalar::f64 : Scalar::f32;
}

void Settings::check() const {
  if (batch == 0 || std::ranges::min(lengths) == 0) {
    throw InvalidArgument("the batch size or a length is zero");
  }
  if (std::min(input.strides.size(), output.strides.size()) < lengths.size()) {
    throw DeviceError("the plan has fewer strides than dimensions", CLFFT_INVALID_PLAN);
  }
  if (transposed == CLFFT_TRANSPOSED) check_transposed(*this);
  if (is_in_place()) check_in_place(*this);
}

std::size_t Array::elements() const {
  return std::reduce(shape.begin(), shape.end(), std::size_t{1}, std::multiplies{});
}

std::size_t Array::extent() const {
  return std::transform_reduce(
      shape.begin(), shape.end(), storage.strides.begin(), std::size_t{1}, std::plus{},
      [](std::size_t length, std::size_t stride) { return (length - 1) * stride; });
}

Array input_array(const Settings& settings) { return array_of(settings, settings.input); }

Array output_array(const Settings& settings) {
  Side side = settings.output;
  if (settings.transposed == CLFFT_TRANSPOSED) side.strides = {settings.lengths[1], 1};
  return array_of(settings, side);
}

Array packed(Array array) {
  Sizes room = array.shape;
  if (!array.type.complex) room.back() = 2 * (room.back() / 2 + 1);
  array.storage.planar = false;
  std::exclusive_scan(room.rbegin(), room.rend(), array.storage.strides.rbegin(), std::size_t{1},
                      std::multiplies{});
  return array;
}

std::size_t rank_of(clfftDim dimension) {
  require(dimension >= CLFFT_1D && dimension <= CLFFT_3D, CLFFT_NOTIMPLEMENTED);
  return dimension;
}

Sizes read_sizes(clfftDim dimension, const std::size_t* sizes) {
  const std::size_t* first = &at(sizes);
  return {first, first + rank_of(dimension)};
}

Sizes read_lengths(clfftDim dimension, const std::size_t* lengths) {
  Sizes sizes = read_sizes(dimension, lengths);
  require(std::ranges::min(sizes) > 0, CLFFT_INVALID_ARG_VALUE);
  return sizes;
}

}  // namespace papilio::clfft
