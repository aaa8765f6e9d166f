#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "io/array.hpp"
#include "io/npy_header.hpp"
#include "io/output_file.hpp"

namespace papilio::io {

/// An open .npy file that holds at least one axis and one element. Errors name the file.
class NpyReader {
 public:
  /// Reads and checks the header alone, so a bad file is refused at once.
  explicit NpyReader(const std::filesystem::path& path);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Shape& shape() const { return header_.shape; }
  [[nodiscard]] Order order() const { return header_.order; }
  [[nodiscard]] bool is_complex() const { return header_.is_complex(); }
  [[nodiscard]] bool is_half() const;
  [[nodiscard]] Scalar precision(Scalar for_integers) const {
    return header_.precision(for_integers);
  }

  /// Reads the data, once, as elements of `type`, which is complex if the file is.
  [[nodiscard]] Array read(ElementType type) {
    return to_row_major(read_slab(shape().front(), type));
  }
  /// Reads only the next `length` indices of the first axis, and leaves them in the file's order.
  [[nodiscard]] Array read_slab(std::size_t length, ElementType type);
  /// The least `length` that can be read at full speed. It may be the whole axis.
  [[nodiscard]] std::size_t shortest_slab() const;

 private:
  void open(const std::filesystem::path& path);

  std::string name_;
  std::ifstream file_;
  StoredArray header_;
  bool is_pipe_ = false;
  std::streampos data_start_;
  std::size_t next_index_ = 0;
};

/// A .npy file that is written in row-major slabs of its first axis.
class NpyWriter {
 public:
  /// With `as_half`, the type is real f32 and the file's is float16.
  NpyWriter(const std::filesystem::path& path, const Shape& shape, ElementType type, bool as_half);

  void append(const Array& slab);
  /// Until this, the old file is as it was.
  void finish() { file_.finish(); }

  [[nodiscard]] const OutputFile& file() const { return file_; }

 private:
  OutputFile file_;
  bool as_half_;
};

/// Writes a row-major array.
void write_npy(const std::filesystem::path& path, const Array& array);

/// Writes a real f32 array as float16.
void write_npy_as_half(const std::filesystem::path& path, const Array& array);

}  // namespace papilio::io
