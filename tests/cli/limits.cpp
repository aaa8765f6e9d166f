// The limits as a command meets them, and names that must stay text.

#include <bit>
#include <cstdint>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/case.hpp"
#include "bench/chart.hpp"
#include "bench/table.hpp"
#include "harness.hpp"
#include "io/npy_header.hpp"
#include "io/output_file.hpp"
#include "io/printable.hpp"

namespace papilio::tools::testing {
namespace {

using namespace std::string_literals;

template <typename Length>
void write_padded(const char* path, std::string_view start, std::string_view header, Length length,
                  std::string_view data) {
  const auto stated = std::bit_cast<std::array<char, sizeof length>>(length);
  write_file(path,
             {start, {stated.data(), stated.size()}, fmt::format("{:{}}", header, length), data});
}

/// Its data is a hole, which takes no disk.
void write_zeros(const Shape& shape) {
  const std::string header = format_npy_header(Kind::boolean, 1, shape);
  write_file("a.npy", {header});
  std::filesystem::resize_file("a.npy", header.size() + product(shape));
}

TEST_CASE_FIXTURE(Sandbox, "an array at a limit is transformed, and one past it is refused") {
  write_zeros(Shape(64, 1));
  succeed("papilio fft a.npy out.npy --axes 0,1,2,3,4,5,6,7");
  check_refusal("papilio fft a.npy out.npy --axes 0,1,2,3,4,5,6,7,8", 2, "1 to 8");
  check_refusal("papilio irfft a.npy out.npy --length 18446744073709551615", 2, "2^30");
  write_zeros(Shape(65, 1));
  check_refusal("papilio fft a.npy out.npy", 2, "more than 64 axes");
  write_zeros({(1UL << 30) + 1});
  check_refusal("papilio fft a.npy out.npy", 2, "2^30");
  check_refusal("papilio convolve a.npy a.npy out.npy", 2, "to 268435456");
}

TEST_CASE_FIXTURE(Sandbox, "a header at its limit is read, and a longer one is refused") {
  const auto write_array = [](std::uint32_t length) {
    write_padded("a.npy", "\x93NUMPY\2\0"s, "{'descr':'|u1','fortran_order':False,'shape':(2,)}",
                 length, "\1\2");
  };
  const auto write_weights = [](std::string_view shape, std::uint64_t length) {
    write_padded(
        "w", "",
        fmt::format(R"({{"twiddle":{{"dtype":"U8","shape":[{}],"data_offsets":[0,4]}}}})", shape),
        length, "\0\1\1\0"s);
  };
  const std::string swap = "papilio butterfly w a.npy out.npy --stride increasing";
  write_array(65535);
  write_weights("1,1,1,1,2,2", 8 << 20);
  succeed(swap);
  CHECK(load("out.npy") == Signal{2, 1});

  write_weights("1,1,1,1,2,2", (8 << 20) + 1);
  check_refusal(swap, 2, "the limit is 8388608");
  write_weights(fmt::format("4,{}", fmt::join(Shape(64, 1), ",")), 256);
  check_refusal(swap, 2, "more than 64 axes");
  write_weights(std::string((1 << 19) - 4, '['), 1 << 20);
  check_refusal(swap, 2, "malformed");
  write_weights(std::string((1 << 19) - 3, '['), 1 << 20);
  check_refusal(swap, 2, "more than 524288 brackets");
  write_array(65536);
  check_refusal("papilio fft a.npy out.npy", 2, "the limit is 65535");
}

TEST_CASE_FIXTURE(Sandbox, "a case past a limit is refused before any other runs") {
  for (const auto& [at, past, cause] : std::initializer_list<std::array<const char*, 3>>{
           {"fft:f32:1073741824", "fft:f32:1073741825", "2^30"},
           {"dct2:f32:67108863", "dct2:f32:67108865", "2^26"},
           {"rfft:f32:2x2x2x2x2x2x2x2", "rfft:f32:2x2x2x2x2x2x2x2x2", "1 to 8"},
           {"fft:f64:1024:1073741824", "fft:f64:1024:1073741825", "2^40"},
           {"hadamard:f16:1099511627776", "hadamard-signs:f16:2199023255552", "2^40"},
           {"causal:f32:268435456", "causal:f32:268435457", "268435456"},
           {"conv:f32:2x2x2", "conv:f32:2x2x2x2", "1 to 3"},
           {"butterfly:f32:16777216", "butterfly-grad:f32:16777217", "16777216"},
           {"monarch:f32:4:4", "monarch:f32:4:4611686018427387904", "2^40"},
       }) {
    CHECK(parse_case(at).name == at);
    const Outcome outcome = run(fmt::format("papilio bench fft:f32:8:1 {}", past));
    INFO(outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, cause));
    CHECK(outcome.out.empty());
  }
}

TEST_CASE("only what cannot be printed is escaped") {
  CHECK(printable(R"(Arc™ "A" \ <b> 蝶 🦋)") == R"(Arc™ "A" \ <b> 蝶 🦋)");
  CHECK(printable("\x1b[2J\r\n\0\x7f"s) == R"(\x1b[2J\r\n\x00\x7f)");
  CHECK(printable("a\nb\t", "\n") == "a\nb\\t");
  CHECK(printable("\u009b\uffff") == R"(\x9b\uffff)");
  CHECK(printable("a\xffz\xe2\x84") == R"(a\xffz\xe2\x84)");
}

TEST_CASE("a device's name and a driver's complaint stay text in a table and a chart") {
  const std::string name = "™</text>\x1b[2J\xff";
  const Case work = parse_case("fft:f32:8");
  const Result failed{.library = {"a", Role::subject, "black", nullptr, nullptr}, .failure = name};
  const Report report{{.name = name, .platform = "\r", .driver = "", .limits = {}},
                      {{work, {failed}}}};
  CHECK(Table({work}).heading(report.device).starts_with(R"(™</text>\x1b[2J\xff (\r))"));
  CHECK(Table({work}).line(work, failed).ends_with("™</text>\\x1b[2J\\xff\n"));
  const std::string svg = format_svg(report);
  CHECK(contains(svg, R"('title'>™&#60;/text&#62;\x1b[2J\xff</text>)"));
  CHECK(contains(svg, R"(>a: ™&#60;/text&#62;\x1b[2J\xff</text>)"));
}

TEST_CASE_FIXTURE(Sandbox, "a message quotes a file, a case, a device or an option as text") {
  for (const char* arguments : {"fft {} out.npy", "bench {}", "explain fft:{}:8",
                                "devices --device {}", "devices --{}", "bench --suite {}"}) {
    const std::string line = fmt::format(fmt::runtime(arguments), "'%n{}\x1b[2J\xff'");
    check_refusal("papilio " + line, 2, R"(%n{}\x1b[2J\xff)");
  }
}

}  // namespace
}  // namespace papilio::tools::testing
