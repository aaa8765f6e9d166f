// Files that others write, sound and broken.

#include "files.hpp"
#include "io/npy_header.hpp"

namespace papilio::test {
namespace {

using Indices = std::vector<std::size_t>;
using namespace std::string_literals;

const LoadOptions up{.stride = Stride::increasing};

/// A tensor of f32 that counts up from `first`.
Entry ramp(const std::string& key, const Indices& shape, float first = 0) {
  std::vector<float> values(io::product(shape));
  std::iota(values.begin(), values.end(), first);
  return {key, "F32", shape, bytes_of(values)};
}

Entry twiddle(const std::string& key = "twiddle", float first = 0) {
  return ramp(key, {1, 1, 2, 2, 2, 2}, first);
}

Entry gather(const std::string& key, const std::vector<std::int64_t>& indices) {
  return {key, "I64", {indices.size()}, bytes_of(indices)};
}

Factors load_named(const std::string& name) {
  return load_factors("w", {.stride = Stride::increasing, .name = name});
}

TEST_CASE_FIXTURE(Sandbox, "a twiddle of any floating type is read") {
  const Indices shape{1, 1, 1, 1, 2, 2};
  const std::vector<double> values{1, -2, 0.5, 0};
  for (const Entry& entry : std::initializer_list<Entry>{
           {"twiddle", "F16", shape, bytes_of<std::uint16_t>({0x3c00, 0xc000, 0x3800, 0})},
           {"twiddle", "BF16", shape, bytes_of<std::uint16_t>({0x3f80, 0xc000, 0x3f00, 0})},
           {"twiddle", "F32", shape, bytes_of<float>({1, -2, 0.5, 0})},
           {"twiddle", "F64", shape, bytes_of(values)},
       }) {
    write_state({entry});
    const Scalar scalar = entry.dtype == "F64" ? Scalar::f64 : Scalar::f32;
    CHECK(load_factors("w", up) ==
          Factors{{.in_size = 2, .out_size = 2, .scalar = scalar, .width = 2}, values});
  }
}

TEST_CASE_FIXTURE(Sandbox, "complex numbers are C64, or pairs along a last axis") {
  const Entry pairs = ramp("twiddle", {1, 1, 1, 1, 2, 2, 2});
  const Entry bias = ramp("bias", {1, 2}, 8);
  const Factors expected{{.in_size = 2, .out_size = 1, .complex = true, .bias = true, .width = 2},
                         {0, 1, 2, 3, 4, 5, 6, 7},
                         {8, 9}};
  write_state({pairs, bias});
  CHECK(load_factors("w", up) == expected);
  write_state(
      {{"twiddle", "C64", {1, 1, 1, 1, 2, 2}, pairs.data}, {"bias", "C64", {1}, bias.data}});
  CHECK(load_factors("w", up) == expected);
}

TEST_CASE_FIXTURE(Sandbox, "a plain .npy file is a twiddle, in either order") {
  const std::string data = bytes_of<std::int8_t>({1, 2, 3, 4});
  std::string header = io::format_npy_header(io::Kind::signed_integer, 1, {1, 1, 1, 1, 2, 2});
  io::write_file("w", {header, data});
  CHECK(load_factors("w", up).twiddle == std::vector<double>{1, 2, 3, 4});
  CHECK_REFUSED(load_factors("w"), "does not record the stride");
  io::write_file("w", {header.replace(header.find("False"), 5, "True "), data});
  CHECK(load_factors("w", up).twiddle == std::vector<double>{1, 3, 2, 4});
  io::write_file("w", {header, data, header, data});
  CHECK_REFUSED(load_factors("w", up), "bytes after the array");
}

TEST_CASE_FIXTURE(Sandbox, "sizes come from the bias and the caller, and must suit the twiddle") {
  const auto load = [](LoadOptions options) {
    options.stride = Stride::decreasing;
    return load_factors("w", options).layer;
  };
  const Entry stacks = ramp("twiddle", {6, 1, 3, 4, 2, 2});
  write_state({stacks});
  CHECK(load({}).out_size == 48);
  CHECK(load({.groups = 3}).out_size == 16);
  CHECK(load({.in_size = 3, .width = 8}).in_size == 3);
  CHECK_REFUSED(load({.in_size = 3}), "LoadOptions::width");
  CHECK_REFUSED(load({.in_size = 9}), "needs (3, 1, 4, 8, 2, 2)");
  CHECK_REFUSED(load({.out_size = 40}), "needs (5, 1, 3, 4, 2, 2)");
  CHECK_REFUSED(load({.groups = 4}), "do not divide");

  write_state({stacks, ramp("bias", {2, 17})});  // ButterflyBmm
  CHECK(load({.in_size = 5}) == Butterfly{.in_size = 5,
                                          .out_size = 17,
                                          .stride = Stride::decreasing,
                                          .bias = true,
                                          .groups = 2,
                                          .width = 8});
  CHECK_REFUSED(load({.out_size = 18}), "17 by the bias");
}

TEST_CASE_FIXTURE(Sandbox, "ButterflyUnitary's angles become matrices") {
  // Those of the FFT of 4 points, whose stages have the roots 1, 1 and then 1, -i.
  constexpr double pi = std::numbers::pi;
  std::vector<double> angles;
  for (const double theta : {0.0, 0.0, 0.0, -pi / 2}) {
    angles.insert(angles.end(), {pi / 4, (theta + pi) / 2, -(theta + pi) / 2, (theta - pi) / 2});
  }
  write_state({gather("0.permutation", {0, 2, 1, 3}),
               {"1.twiddle", "F64", {1, 1, 2, 2, 4}, bytes_of(angles)}});
  check_close(numbers(to_dense(load_factors("w", up)), true),
              numbers(to_dense(fft_factors(4, Direction::forward, Norm::ortho)), true));
}

TEST_CASE_FIXTURE(Sandbox, "a layer is found by name in a model, with its permutations") {
  write_state({twiddle("fc.twiddle", 1),
               ramp("fc.bias", {3}),
               twiddle("fc2.twiddle", 2),
               gather("mix.9.permutation", {2, 0, 1}),
               twiddle("mix.10.twiddle", 3),
               gather("mix.12.permutation", {1, 0}),
               {"head.weight", "F8_E4M3", {2}, "ab"},
               {"norm.empty", "F32", {0}, ""}});
  CHECK(load_named("fc").bias.size() == 3);
  CHECK(load_named("fc.twiddle") == load_named("fc."));
  CHECK(load_named("fc2").twiddle.front() == 2);
  CHECK(load_named("mix").layer.input_permutation == Indices{2, 0, 1});
  CHECK(load_named("mix").layer.output_permutation == Indices{1, 0});
  CHECK(load_named("mix.10").layer.input_permutation.empty());
  CHECK_REFUSED(load_named(""), R"(several butterflies, "fc.twiddle", "fc2.twiddle")");
  CHECK_REFUSED(load_named("head"), R"(no butterfly is named "head")");
}

TEST_CASE_FIXTURE(Sandbox, "a state that is not one whole layer is refused with its cause") {
  for (const auto& state : std::initializer_list<std::pair<std::vector<Entry>, const char*>>{
           {{}, "no \"twiddle\""},
           {{ramp("twiddle4", {1, 1, 1, 1, 4, 4}), ramp("twiddle2", {1, 1, 0, 2, 2, 2})}, "Base4"},
           {{ramp("0.diagonal", {4}), twiddle("1.twiddle")}, "0.diagonal"},
           {{ramp("twiddle", {2, 2, 2, 2})}, "a twiddle has"},
           {{ramp("twiddle", {1, 0, 2, 2, 2, 2})}, "a twiddle has"},
           {{ramp("twiddle", {1, 1, 3, 2, 2, 2})}, "needs (1, 1, 2, 2, 2, 2)"},
           {{twiddle(), ramp("bias", {5})}, "needs (2, 1, 2, 2, 2, 2)"},
           {{twiddle(), ramp("bias", {})}, "a bias has"},
           {{twiddle(), {"bias", "C64", {1}, "12345678"}}, "both be real"},
           {{{"twiddle", "F8_E5M2", {1, 1, 1, 1, 2, 2}, "1234"}}, "F8_E5M2"},
           {{{"twiddle", "F32", {1, 1, 1, 1, 2, 2}, "1234"}}, "needs 16 bytes"},
           {{{"twiddle", "F32", {1UL << 32, 1UL << 32, 1, 1, 2, 2}, ""}}, "too large"},
           {{gather("0.permutation", {0, 1, 1, 3}), twiddle("1.twiddle")}, "1 twice"},
           {{gather("0.permutation", {0, 1, 2, -1}), twiddle("1.twiddle")}, "holds -1"},
           {{gather("0.permutation", {0, 1, 2, 4}), twiddle("1.twiddle")}, "holds 4"},
           {{gather("0.permutation", {0, 1, 2, 3, 4}), twiddle("1.twiddle")}, "from 5 values"},
           {{ramp("0.permutation", {4}), twiddle("1.twiddle")}, "integers"},
       }) {
    write_state(state.first);
    CHECK_REFUSED(load_factors("w", up), state.second);
  }
}

TEST_CASE_FIXTURE(Sandbox, "a broken safetensors header is refused with its cause") {
  const auto two = [](const std::string& first, const std::string& second) {
    const std::string entry = R"({"dtype":"U8","shape":[4],"data_offsets":)";
    return R"({"a":)" + entry + first + R"(},"b":)" + entry + second + "}}";
  };
  for (const auto& header : std::initializer_list<std::pair<std::string, const char*>>{
           {two("[0,4]", "[2,8]"), "overlaps"},
           {two("[0,4]", "[5,8]"), "gap"},
           {two("[0,4]", "[4,9]"), "truncated"},
           {two("[0,4]", "[4,18446744073709551615]"), "truncated"},
           {two("[0,4]", "[4,7]"), "1 bytes follow"},
           {two("[0,4]", "[8,4]"), "a start and an end"},
           {two("[0,4]", "[4]"), "a start and an end"},
           {two("[-4,4]", "[4,8]"), "list of counts"},
           {two("[0,4.5]", "[4,8]"), "list of counts"},
           {R"({"a":{"dtype":"U8"}})", "malformed"},
           {R"({"__metadata__":{"a":1}})", "malformed"},
           {R"({"a":)" + std::string(100000, '['), "malformed"},
       }) {
    write_safetensors(header.first, "12345678");
    CHECK_REFUSED(load_factors("w", up), header.second);
  }
}

TEST_CASE_FIXTURE(Sandbox, "other files, and oversized ones, are refused with their cause") {
  CHECK_REFUSED(load_factors("w", up), "w: No such file");
  CHECK_REFUSED(load_factors(".", up), "folder");
  for (const auto& file : std::initializer_list<std::pair<std::string, const char*>>{
           {"", "empty"},
           {"1, 0, 0, 1", "does not start as"},
           {"PK\3\4 and so on", "torch.save"},
           {"version https://git-lfs.github.com/spec/v1", "git lfs pull"},
           {"\0\0\0\0\1\0\0\0{}"s, "claims 4294967296 bytes"},
       }) {
    io::write_file("w", {file.first});
    CHECK_REFUSED(load_factors("w", up), file.second);
  }
  const std::string header =
      io::format_npy_header(io::Kind::boolean, 1, {1, 64, 20, 1 << 19, 2, 2});
  io::write_file("w", {header});
  std::filesystem::resize_file("w",
                               header.size() + (1280UL << 21));  // A hole, which takes no disk.
  CHECK_REFUSED(load_factors("w", up), "the limit is 2^31");
}

}  // namespace
}  // namespace papilio::test
