#include "io/npy_header.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <set>
#include <string_view>

#include <fmt/format.h>
#include <papilio/error.hpp>

#include "io/input_file.hpp"

namespace papilio::io {
namespace {

constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';
constexpr char foreign_order = native_order == '<' ? '>' : '<';
constexpr std::size_t longest_header = 65535;  // Only arrays of records need more.

/// Reads the few Python literals that a header is made of.
class Literals {
 public:
  explicit Literals(std::string_view text) : rest_(text) {}

  bool accept(std::string_view token) {
    skip_blanks();
    const bool found = rest_.starts_with(token);
    if (found) rest_.remove_prefix(token.size());
    return found;
  }

  void expect(std::string_view token) {
    if (!accept(token)) fail(fmt::format("'{}'", token));
  }

  std::string_view string() {
    const std::string_view quote = accept("'") ? "'" : "\"";
    if (quote != "'" && !accept(quote)) fail("a string");
    const std::string_view text = rest_.substr(0, rest_.find(quote));
    rest_.remove_prefix(text.size());
    expect(quote);
    return text;
  }

  bool boolean() {
    if (accept("True")) return true;
    expect("False");
    return false;
  }

  std::size_t number() {
    skip_blanks();
    std::size_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc{}) fail("a length from 0 to 2^64 - 1");
    rest_.remove_prefix(end - rest_.data());
    accept("L");  // Python 2 marked long integers.
    return value;
  }

  /// Calls read_item for each item of a comma-separated list between the brackets.
  template <typename ReadItem>
  void list(std::string_view open, std::string_view close, const ReadItem& read_item) {
    expect(open);
    while (!accept(close)) {
      read_item();
      if (!accept(",")) return expect(close);
    }
  }

 private:
  void skip_blanks() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \n"), rest_.size()));
  }

  [[noreturn]] static void fail(std::string_view wanted) {
    throw InvalidArgument(fmt::format("the header is malformed: expected {}", wanted));
  }

  std::string_view rest_;
};

void parse_type(Literals& literals, StoredArray& header) {
  static constexpr std::array numbers{"b1", "i1", "i2", "i4", "i8", "u1", "u2",
                                      "u4", "u8", "f2", "f4", "f8", "c8", "c16"};
  if (literals.accept("[")) throw InvalidArgument("the array holds records; save one field");
  const std::string_view descr = literals.string();
  if (descr.find_first_of("<>|=") != 0 ||
      std::find(numbers.begin(), numbers.end(), descr.substr(1)) == numbers.end()) {
    throw InvalidArgument(
        fmt::format("the type {:?} is not supported; use bool, an integer, float16 to float64, "
                    "complex64 or complex128",
                    descr));
  }
  header.foreign_byte_order = descr[0] == foreign_order;
  header.kind = Kind{descr[1]};
  header.element_bytes = Literals(descr.substr(2)).number();
}

StoredArray parse_dictionary(std::string_view text) {
  StoredArray header;
  Literals literals(text);
  std::set<std::string_view> keys;
  literals.list("{", "}", [&] {
    const std::string_view key = literals.string();
    literals.expect(":");
    if (!keys.insert(key).second) throw InvalidArgument("the header repeats a key");
    if (key == "descr") {
      parse_type(literals, header);
    } else if (key == "fortran_order") {
      header.order = literals.boolean() ? Order::column_major : Order::row_major;
    } else if (key == "shape") {
      literals.list("(", ")", [&] { header.shape.push_back(literals.number()); });
    } else {
      throw InvalidArgument(fmt::format("the header has an unknown key, {:?}", key));
    }
  });
  if (keys.size() != 3) throw InvalidArgument("the header lacks descr, fortran_order or shape");
  check_rank(header.shape.size());
  return header;
}

}  // namespace

StoredArray read_npy_header(std::istream& file) {
  if (read_header_text(file, npy_magic.size()) != npy_magic) {
    throw InvalidArgument("this is not a .npy file; write one with numpy.save");
  }
  const std::size_t major = read_little_endian(file, 1);
  const std::size_t minor = read_little_endian(file, 1);
  if (major < 1 || major > 3 || minor != 0) {
    throw InvalidArgument(fmt::format(".npy version {}.{} is not supported", major, minor));
  }
  const std::size_t length = read_little_endian(file, major == 1 ? 2 : 4);
  check_header_length(length, longest_header);
  return parse_dictionary(read_header_text(file, length));
}

void check_npy_length(const StoredArray& header, std::size_t present) {
  if (present >= header.data_bytes()) return;
  throw InvalidArgument(
      fmt::format("the file is truncated: the shape {} needs {} bytes of data, but it has {}",
                  to_tuple(header.shape), header.data_bytes(), present));
}

std::string format_npy_header(Kind kind, std::size_t element_bytes, const Shape& shape) {
  const std::string dictionary =
      fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': {}, }}", native_order,
                  static_cast<char>(kind), element_bytes, to_tuple(shape));
  // Blanks and a newline take the header to a multiple of 64 bytes.
  const std::size_t prefix = npy_magic.size() + 4;
  const std::size_t length = (prefix + dictionary.size() + 64) / 64 * 64 - prefix;
  return fmt::format("{}\1{}{}{}{:{}}\n", npy_magic, '\0', static_cast<char>(length % 256),
                     static_cast<char>(length / 256), dictionary, length - 1);
}

}  // namespace papilio::io
