#include "io/tensor_file.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <boost/algorithm/string/predicate.hpp>

#include "io/input_file.hpp"
#include "io/npy_header.hpp"
#include "io/output_file.hpp"

namespace papilio::io {
namespace {

constexpr const char* npy_name_key = "npy_array";

/// What to say of a file in neither format.
const char* misfit(std::string_view start) {
  if (start.empty()) return "the file is empty";
  if (start.starts_with("PK") || start.starts_with("\x80\2")) {
    return "this is from torch.save or numpy.savez, which papilio does not read; save the state "
           "with safetensors.torch.save_file";
  }
  if (start.starts_with("version http")) {
    return "this is only a Git LFS pointer; fetch the file with git lfs pull";
  }
  return "this does not start as a .npy or a safetensors file does";
}

}  // namespace

TensorFile::TensorFile(const std::filesystem::path& path, std::string npy_name)
    : npy_name_(std::move(npy_name)) {
  std::error_code left_to_open_file;
  if (std::filesystem::is_other(path, left_to_open_file)) {
    throw InvalidArgument("this is a pipe or a device; weights must be in a regular file");
  }
  file_ = open_file(path);
  file_bytes_ = std::filesystem::file_size(path);
  const std::string start = peek();
  if (start.starts_with(npy_magic)) {
    open_npy();
  } else if (is_safetensors(start)) {
    open_safetensors();
  } else {
    throw InvalidArgument(misfit(start));
  }
}

std::size_t TensorFile::remaining() { return file_bytes_ - file_.tellg(); }

std::string TensorFile::peek() {
  std::string start = read_header_text(file_, std::min<std::size_t>(remaining(), 16));
  file_.seekg(-std::ssize(start), std::ios::cur);
  return start;
}

void TensorFile::open_npy() {
  npy_ = read_npy_header(file_);
  check_npy_length(*npy_, remaining());
  npy_start_ = file_.tellg();
  file_.seekg(static_cast<std::streamoff>(npy_->data_bytes()), std::ios::cur);
  if (remaining() == 0) return;
  about(fmt::format("the {} bytes after the array", remaining()), [&] {
    if (!is_safetensors(peek())) throw InvalidArgument("they are not papilio's record of settings");
    open_safetensors();
    npy_name_ = header_.metadata[npy_name_key];
  });
}

void TensorFile::open_safetensors() {
  header_ = read_safetensors_header(file_, remaining());
  data_start_ = file_.tellg();
}

std::vector<std::string> TensorFile::names() const {
  std::vector<std::string> names;
  names.reserve(header_.tensors.size() + 1);
  for (const auto& [name, entry] : header_.tensors) names.push_back(name);
  if (npy_) names.push_back(npy_name_);
  return names;
}

StoredArray TensorFile::stored(const std::string& name) const {
  if (npy_ && is_npy(name)) return *npy_;
  return about(fmt::format("{:?}", name), [&] { return header_.tensors.at(name).stored(); });
}

std::vector<double> TensorFile::read(const std::string& name) {
  const StoredArray source = stored(name);
  file_.seekg(is_npy(name)
                  ? npy_start_
                  : data_start_ + static_cast<std::streamoff>(header_.tensors[name].begin));
  const Array array = to_row_major(source.read(file_, {Scalar::f64, source.is_complex()}));
  const std::span values = array.bytes.as<const double>();
  return {values.begin(), values.end()};
}

void write_tensor_file(const std::filesystem::path& path, std::vector<NamedArray> arrays,
                       Metadata metadata) {
  std::vector<std::string_view> parts;
  std::span rest(arrays);
  std::string npy_header;
  if (boost::iends_with(path.string(), ".npy")) {
    const auto& [name, stored, data] = arrays.front();
    npy_header = format_npy_header(stored.kind, stored.element_bytes, stored.shape);
    parts = {npy_header, data.text()};
    metadata[npy_name_key] = name;
    rest = rest.subspan(1);
  }
  // With the widest elements first, each array is aligned.
  std::ranges::stable_sort(rest, std::greater{},
                           [](const NamedArray& array) { return array.stored.element_bytes; });
  const std::string header = format_safetensors_header(rest, metadata);
  parts.emplace_back(header);
  for (const NamedArray& array : rest) parts.push_back(array.data.text());
  write_file(path, parts);
}

}  // namespace papilio::io
