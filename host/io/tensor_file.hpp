#pragma once

// Named arrays and metadata in one file: either safetensors, or one array as .npy followed by the
// rest as safetensors. NumPy reads that array and never looks past it.

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "io/safetensors.hpp"

namespace papilio::io {

class TensorFile {
 public:
  /// Reads and checks the headers alone. The array of a plain .npy file goes by `npy_name`.
  TensorFile(const std::filesystem::path& path, std::string npy_name);

  [[nodiscard]] const Metadata& metadata() const { return header_.metadata; }
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] StoredArray stored(const std::string& name) const;
  /// Row-major, with the two parts of a complex number side by side.
  [[nodiscard]] std::vector<double> read(const std::string& name);

 private:
  [[nodiscard]] std::string peek();
  [[nodiscard]] std::size_t remaining();
  [[nodiscard]] bool is_npy(const std::string& name) const { return npy_ && name == npy_name_; }
  void open_npy();
  void open_safetensors();

  std::ifstream file_;
  std::size_t file_bytes_ = 0;
  std::string npy_name_;
  std::optional<StoredArray> npy_;
  std::streamoff npy_start_ = 0;
  SafetensorsHeader header_;
  std::streamoff data_start_ = 0;
};

/// If the file's name ends in .npy, the first array is the one that NumPy sees.
void write_tensor_file(const std::filesystem::path& path, std::vector<NamedArray> arrays,
                       Metadata metadata);

}  // namespace papilio::io
