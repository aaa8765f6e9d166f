#include "io/npy.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

#include <fmt/format.h>

#include "harness.hpp"
#include "io/output_file.hpp"
#include "reference/half.hpp"

namespace papilio::tools::testing {
namespace {

using namespace std::string_literals;
using reference::BrainHalf;
using reference::Half;

void write_raw(std::string_view dictionary, std::string_view data, char version = 1) {
  std::string length(version == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(dictionary.size());
  write_file("a.npy", {"\x93NUMPY", std::string{version, '\0'}, length, dictionary, data});
}

std::string dictionary(std::string_view descr, std::string_view shape, bool fortran = false) {
  return fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}  \n", descr,
                     fortran ? "True" : "False", shape);
}

void check_refused(std::string_view cause) { check_refusal("papilio fft a.npy out.npy", 2, cause); }

TEST_CASE_FIXTURE(Sandbox, "every numeric type is read, in both byte orders") {
  struct Sample {
    const char* descr;
    std::string bytes;
    std::complex<long double> value;
  };
  for (const Sample& sample : std::initializer_list<Sample>{
           {"|b1", "\1", 1},
           {"|i1", "\xfe", -2},
           {"|u1", "\xfe", 254},
           {"<i2", "\1\xff", -255},
           {">i2", "\1\xff", 511},
           {"<u2", "\1\xff", 65281},
           {">i4", "\xff\xff\xff\xfd", -3},
           {"<u4", "\0\0\0\x80"s, 0x1p31},
           {"<i8", "\0\0\0\0\0\0\0\x80"s, -0x1p63},
           {">u8", "\x80\0\0\0\0\0\0\0"s, 0x1p63},
           {"<f2", "\0\xc1"s, -2.5},
           {">f2", "\0\1"s, 0x1p-24},
           {"<f4", "\0\0\xc0\x3f"s, 1.5},
           {">f8", "\x3f\xf8\0\0\0\0\0\0"s, 1.5},
           {">c8", "\x3f\xc0\0\0\xc0\0\0\0"s, {1.5, -2}},
           {"<c16", "\0\0\0\0\0\0\xf8\x3f\0\0\0\0\0\0\0\xc0"s, {1.5, -2}},
       }) {
    INFO(std::string(sample.descr));
    write_raw(dictionary(sample.descr, "(1,)"), sample.bytes);
    CHECK(load("a.npy") == Signal{sample.value});
  }
}

TEST_CASE_FIXTURE(Sandbox, "Fortran order becomes row-major") {
  write_raw(dictionary("|u1", "(2, 3, 2)", true), "\0\6\2\10\4\12\1\7\3\11\5\13"s);
  CHECK(load("a.npy") == Signal{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11});
}

TEST_CASE("an array of many tiles becomes row-major") {
  const Shape shape{70, 3, 1, 45};
  Array array(shape, real32, Order::column_major);
  std::vector<float> expected(product(shape));
  std::iota(expected.begin(), expected.end(), 0.0F);
  for (std::size_t i = 0; i < expected.size(); ++i)
    array.bytes.as<float>()[i / 135 + 70 * (i / 45 % 3) + 210 * (i % 45)] = expected[i];
  CHECK(std::ranges::equal(to_row_major(std::move(array)).bytes.as<float>(), expected));
}

TEST_CASE_FIXTURE(Sandbox, "headers of every version and spelling are read") {
  for (const char version : {'\1', '\2', '\3'}) {
    write_raw(R"({"shape":(1L,2L),"fortran_order":False,"descr":"|i1"})", "\4\5", version);
    CHECK(NpyReader("a.npy").shape() == Shape{1, 2});
    CHECK(load("a.npy") == Signal{4, 5});
  }
}

TEST_CASE_FIXTURE(Sandbox, "a written header is the one that NumPy writes") {
  save_random("a.npy", {3}, complex32);
  const std::string header =
      "\x93NUMPY\1\0\x76\0{'descr': '<c8', 'fortran_order': False, 'shape': (3,), }"s;
  CHECK(read_text("a.npy").substr(0, 128) == fmt::format("{:127}\n", header));
}

TEST_CASE_FIXTURE(Sandbox, "a bad header is refused with its cause") {
  for (const auto& [header, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {dictionary("<f4", "()"), "0-dimensional"},
           {dictionary("<f4", "(0, 4)"), "empty"},
           {dictionary("<f4", "(3,)"), "truncated"},
           {dictionary("<f4", "(1099511627776,)"), "truncated"},
           {dictionary("<f4", "(4294967296, 4294967296)"), "too large"},
           {dictionary("<f4", "(99999999999999999999,)"), "malformed"},
           {dictionary("<f4", "(-2,)"), "malformed"},
           {dictionary("<U1", "(2,)"), "<U1"},
           {dictionary("|O", "(2,)"), "|O"},
           {dictionary("", "(2,)"), "not supported"},
           {"{'descr': [('a', '<f4')], 'fortran_order': False, 'shape': (2,)}", "records"},
           {"{'descr': '<f4', 'shape': (2,)}", "lacks"},
           {"{'descr': '<f4", "malformed"},
       }) {
    write_raw(header, "12345678");
    check_refused(cause);
  }
}

TEST_CASE_FIXTURE(Sandbox, "a file that is not a whole .npy is refused with its cause") {
  check_refused("a.npy: No such file");
  for (const auto& [bytes, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"", "too short"},
           {"1.0, 2.0, 3.0", "not a .npy"},
           {"\x93NUMPY\4\0\0\0"s, "version 4.0"},
           {"\x93NUMPY\1\0\x76\0{'descr'"s, "too short"},
           {"\x93NUMPY\2\0\xff\xff\xff\xff"s, "claims 4294967295 bytes"},
       }) {
    write_file("a.npy", {bytes});
    check_refused(cause);
  }
}

TEST_CASE("every float16 survives a round trip") {
  int changed = 0;
  for (std::uint32_t bits = 0; bits <= 0xffff; ++bits) {
    const auto value = static_cast<double>(std::bit_cast<Half>(static_cast<std::uint16_t>(bits)));
    const Half back(static_cast<float>(value));
    changed += std::isnan(value) ? !std::isnan(static_cast<double>(back))
                                 : std::bit_cast<std::uint16_t>(back) != bits;
  }
  CHECK(changed == 0);
}

TEST_CASE("float16 rounds ties to even, and overflows to infinity") {
  const auto round = [](float value) { return static_cast<double>(Half(value)); };
  CHECK(round(2049) == 2048);
  CHECK(round(2051) == 2052);
  CHECK(round(4095) == 4096);
  CHECK(round(0x1p-25F) == 0);
  CHECK(round(0x3p-25F) == 0x1p-23);
  CHECK(double{Half(2049 + 0x1p-30)} == 2050);
  CHECK(round(65519) == 65504);
  CHECK(std::isinf(round(65520)));
}

TEST_CASE("bfloat16 is the upper half of a float, rounded") {
  const auto bits = [](double value) { return std::bit_cast<std::uint16_t>(BrainHalf(value)); };
  CHECK(bits(-1.5) == 0xbfc0);
  CHECK(bits(257) == 0x4380);
  CHECK(bits(259) == 0x4382);
  CHECK(double{BrainHalf(0x1p-133)} == 0x1p-133);
}

}  // namespace
}  // namespace papilio::tools::testing
