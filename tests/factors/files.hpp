#pragma once

// Safetensors files made by hand, with none of the code that reads them.

#include <cstdint>
#include <string>

#include <nlohmann/json.hpp>

#include "../support/sandbox.hpp"
#include "io/output_file.hpp"
#include "matrices.hpp"

namespace papilio::test {

using nlohmann::json;

template <typename Value>
std::string bytes_of(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

inline void write_safetensors(const std::string& header, const std::string& data) {
  io::write_file("w", {bytes_of<std::uint64_t>({header.size()}), header, data});
}

struct Entry {
  std::string key;
  std::string dtype;
  std::vector<std::size_t> shape;
  std::string data;
};

/// Writes the file "w".
inline void write_state(const std::vector<Entry>& entries) {
  json header = json::object();
  std::string data;
  for (const Entry& entry : entries) {
    header[entry.key] = {{"dtype", entry.dtype},
                         {"shape", entry.shape},
                         {"data_offsets", {data.size(), data.size() + entry.data.size()}}};
    data += entry.data;
  }
  write_safetensors(header.dump(), data);
}

}  // namespace papilio::test
