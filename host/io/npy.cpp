#include "io/npy.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <papilio/error.hpp>

#include "io/half.hpp"
#include "io/input_file.hpp"
#include "io/output_file.hpp"

namespace papilio::io {

NpyReader::NpyReader(const std::filesystem::path& path) : name_(path.string()) {
  about(name_, [&] { open(path); });
}

void NpyReader::open(const std::filesystem::path& path) {
  file_ = open_file(path);
  header_ = read_npy_header(file_);
  if (shape().empty()) throw InvalidArgument("the array is 0-dimensional; it needs an axis");
  if (header_.data_bytes() == 0) {
    throw InvalidArgument(fmt::format("the array is empty: its shape is {}", to_tuple(shape())));
  }
  if (!std::filesystem::is_regular_file(path)) return;  // A pipe's length is not known yet.
  check_npy_length(header_, std::filesystem::file_size(path) - file_.tellg());
}

bool NpyReader::is_half() const {
  return header_.is_floating_point() && header_.scalar_bytes() == sizeof(Half);
}

Array NpyReader::read_as_stored(ElementType type) {
  return about(name_, [&] { return header_.read(file_, type); });
}

void write_npy(const std::filesystem::path& path, const Array& array) {
  const Kind kind = array.type.complex ? Kind::complex : Kind::floating;
  write_file(path, {format_npy_header(kind, array.type.bytes(), array.shape), array.bytes.text()});
}

void write_npy_as_half(const std::filesystem::path& path, const Array& array) {
  const Bytes halves(product(array.shape, sizeof(Half)));
  std::ranges::transform(array.bytes.as<const float>(), halves.as<Half>().begin(),
                         [](float value) { return Half(value); });
  write_file(path, {format_npy_header(Kind::floating, sizeof(Half), array.shape), halves.text()});
}

}  // namespace papilio::io
