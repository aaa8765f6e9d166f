#include "io/npy.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <papilio/error.hpp>

#include "io/half.hpp"
#include "io/input_file.hpp"

namespace papilio::io {
namespace {

void write_whole(const std::filesystem::path& path, const Array& array, bool as_half) {
  NpyWriter writer(path, array.shape, array.type, as_half);
  writer.append(array);
  writer.finish();
}

}  // namespace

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
  is_pipe_ = !std::filesystem::is_regular_file(path);
  if (is_pipe_) return;  // A pipe's length is not known yet.
  data_start_ = file_.tellg();
  check_npy_length(header_, std::filesystem::file_size(path) - data_start_);
}

bool NpyReader::is_half() const {
  return header_.is_floating_point() && header_.scalar_bytes() == sizeof(Half);
}

std::size_t NpyReader::shortest_slab() const {
  if (order() == Order::row_major) return 1;
  if (is_pipe_) return shape().front();
  constexpr std::size_t shortest_run_bytes = std::size_t{16} << 10;
  return std::min(shortest_run_bytes / header_.element_bytes, shape().front());
}

Array NpyReader::read_slab(std::size_t length, ElementType type) {
  Shape extents = shape();
  const std::size_t total = std::exchange(extents.front(), length);
  const std::size_t across = product(extents) / length;
  const std::size_t first = std::exchange(next_index_, next_index_ + length);
  Array slab(extents, type, order());
  about(name_, [&] {
    if (order() == Order::row_major || length == total)
      return header_.read_run(file_, first * across, slab.output());
    // The first axis varies fastest, so the slab has a run for each index of the others.
    const std::size_t run_bytes = length * type.bytes();
    for (std::size_t run = 0; run < across; ++run) {
      const std::size_t element = run * total + first;
      file_.seekg(data_start_ + static_cast<std::streamoff>(element * header_.element_bytes));
      header_.read_run(file_, element, {slab.bytes.as().subspan(run * run_bytes, run_bytes), type});
    }
  });
  return slab;
}

NpyWriter::NpyWriter(const std::filesystem::path& path, const Shape& shape, ElementType type,
                     bool as_half)
    : file_(path), as_half_(as_half) {
  file_.append(format_npy_header(type.complex ? Kind::complex : Kind::floating,
                                 as_half ? sizeof(Half) : type.bytes(), shape));
}

void NpyWriter::append(const Array& slab) {
  if (!as_half_) return file_.append(slab.bytes.text());
  const Bytes halves(piece_elements * sizeof(Half));
  for (std::span rest = slab.bytes.as<const float>(); !rest.empty();) {
    const std::span piece = rest.first(std::min(piece_elements, rest.size()));
    std::ranges::transform(piece, halves.as<Half>().begin(),
                           [](float value) { return Half(value); });
    file_.append(halves.text().substr(0, piece.size() * sizeof(Half)));
    rest = rest.subspan(piece.size());
  }
}

void write_npy(const std::filesystem::path& path, const Array& array) {
  write_whole(path, array, false);
}

void write_npy_as_half(const std::filesystem::path& path, const Array& array) {
  write_whole(path, array, true);
}

}  // namespace papilio::io
