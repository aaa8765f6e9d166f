#include "io/npy.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <papilio/error.hpp>

#include "io/half.hpp"
#include "io/npy_convert.hpp"
#include "io/output_file.hpp"

namespace papilio::io {
namespace {

void write(const std::filesystem::path& path, const std::string& header, const Bytes& data) {
  const std::span text = data.as<const char>();
  write_file(path, {header, {text.data(), text.size()}});
}

}  // namespace

NpyReader::NpyReader(const std::filesystem::path& path) : name_(path.string()) {
  try {
    open(path);
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("{}: {}", name_, error.what()));
  }
}

void NpyReader::open(const std::filesystem::path& path) {
  file_.open(path, std::ios::binary);
  if (!file_) throw InvalidArgument(std::generic_category().message(errno));
  if (std::filesystem::is_directory(path)) throw InvalidArgument("this is a folder, not a file");
  header_ = read_npy_header(file_);

  if (shape().empty()) throw InvalidArgument("the array is 0-dimensional; it needs an axis");
  const std::size_t needed = header_.data_bytes();
  if (needed == 0) {
    throw InvalidArgument(fmt::format("the array is empty: its shape is {}", to_tuple(shape())));
  }
  if (!std::filesystem::is_regular_file(path)) return;  // A pipe's length is not known yet.
  const std::size_t present = std::filesystem::file_size(path) - file_.tellg();
  if (present < needed) {
    throw InvalidArgument(
        fmt::format("the file is truncated: the shape {} needs {} bytes of data, but it has {}",
                    to_tuple(shape()), needed, present));
  }
}

bool NpyReader::is_floating_point() const { return header_.kind == Kind::floating || is_complex(); }

bool NpyReader::is_half() const {
  return is_floating_point() && header_.scalar_bytes() == sizeof(Half);
}

Scalar NpyReader::precision(Scalar for_integers) const {
  if (!is_floating_point()) return for_integers;
  return header_.scalar_bytes() == sizeof(double) ? Scalar::f64 : Scalar::f32;
}

Array NpyReader::read_as_stored(ElementType type) {
  Array result(shape(), type, order());
  const bool same_type =
      is_floating_point() && is_complex() == type.complex && header_.element_bytes == type.bytes();
  if (same_type && !header_.foreign_byte_order) {
    read_data(result.bytes);
  } else {
    Bytes stored(header_.data_bytes());
    read_data(stored);
    convert_npy_data(header_, stored, result);
  }
  return result;
}

void NpyReader::read_data(Bytes& data) {
  const std::span text = data.as<char>();
  if (!file_.read(text.data(), std::ssize(text))) {
    throw InvalidArgument(fmt::format("{}: the data ends after {} of its {} bytes", name_,
                                      file_.gcount(), text.size()));
  }
}

void write_npy(const std::filesystem::path& path, const Array& array) {
  const Kind kind = array.type.complex ? Kind::complex : Kind::floating;
  write(path, format_npy_header(kind, array.type.bytes(), array.shape), array.bytes);
}

void write_npy_as_half(const std::filesystem::path& path, const Array& array) {
  const Bytes halves(product(array.shape, sizeof(Half)));
  std::ranges::transform(array.bytes.as<const float>(), halves.as<Half>().begin(),
                         [](float value) { return Half(value); });
  write(path, format_npy_header(Kind::floating, sizeof(Half), array.shape), halves);
}

}  // namespace papilio::io
