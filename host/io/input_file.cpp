#include "io/input_file.hpp"

#include <cerrno>
#include <system_error>

namespace papilio::io {

std::ifstream open_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InvalidArgument(std::generic_category().message(errno));
  if (std::filesystem::is_directory(path)) throw InvalidArgument("this is a folder, not a file");
  return file;
}

void check_header_length(std::size_t length, std::size_t limit) {
  if (length <= limit) return;
  throw InvalidArgument(fmt::format("the header claims {} bytes; the limit is {}", length, limit));
}

void check_rank(std::size_t rank) {
  constexpr std::size_t most = 64;  // As in NumPy.
  if (rank > most) throw InvalidArgument(fmt::format("the array has more than {} axes", most));
}

std::string read_header_text(std::istream& file, std::size_t size) {
  std::string text(size, '\0');
  if (!file.read(text.data(), static_cast<std::streamsize>(size))) {
    throw InvalidArgument("the file is truncated: it is too short to hold its header");
  }
  return text;
}

std::size_t read_little_endian(std::istream& file, std::size_t size) {
  const std::string bytes = read_header_text(file, size);
  std::size_t value = 0;
  while (size-- > 0) value = value << 8 | static_cast<unsigned char>(bytes[size]);
  return value;
}

}  // namespace papilio::io
