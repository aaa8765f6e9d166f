#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "io/array.hpp"
#include "io/npy_header.hpp"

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
  [[nodiscard]] Array read_as_stored(ElementType type);
  [[nodiscard]] Array read(ElementType type) { return to_row_major(read_as_stored(type)); }

 private:
  void open(const std::filesystem::path& path);

  std::string name_;
  std::ifstream file_;
  StoredArray header_;
};

/// Writes a row-major array.
void write_npy(const std::filesystem::path& path, const Array& array);

/// Writes a real f32 array as float16.
void write_npy_as_half(const std::filesystem::path& path, const Array& array);

}  // namespace papilio::io
