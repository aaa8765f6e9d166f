// An input is a .npy file, or else its dictionary, a newline and its data.

#include "io/npy.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "target.hpp"

namespace papilio::fuzz {
namespace {

/// A mutation seldom changes a header and its stated length alike.
std::string framed(std::string_view input) {
  if (!input.starts_with('{')) return std::string(input);
  const std::size_t length = std::min(input.find('\n') + 1, input.size());
  return fmt::format("{}\1{}{}{}{}", io::npy_magic, '\0', static_cast<char>(length % 256),
                     static_cast<char>(length / 256), input);
}

}  // namespace

void try_input(std::string_view input) {
  const std::string path = file_of(framed(input));
  for (const Scalar scalar : {Scalar::f32, Scalar::f64}) {
    io::NpyReader file(path);
    const ElementType type{scalar, file.is_complex() || scalar == Scalar::f64};
    const std::size_t elements = io::product(file.shape());
    require(elements <= input.size(), "the file holds its elements");
    const io::Array array = file.read(type);
    require(array.order == io::Order::row_major && array.shape == file.shape() &&
                array.bytes.as().size() == elements * type.bytes(),
            "the array is as its header says");
  }
}

}  // namespace papilio::fuzz
