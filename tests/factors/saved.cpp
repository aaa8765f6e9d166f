// Files that papilio writes.

#include "files.hpp"
#include "io/npy.hpp"

namespace papilio::test {
namespace {

namespace fs = std::filesystem;

/// What the fixtures hold. No setting has its default.
Factors sample() {
  Factors factors = initialize(Butterfly{.in_size = 2,
                                         .out_size = 3,
                                         .blocks = 2,
                                         .stride = Stride::decreasing,
                                         .scalar = Scalar::bf16,
                                         .complex = true,
                                         .bias = true,
                                         .groups = 2,
                                         .width = 4,
                                         .transpose = true,
                                         .conjugate = true,
                                         .real_input = true,
                                         .real_output = true,
                                         .input_permutation = {1, 0},
                                         .output_permutation = {2, 0, 1}});
  std::iota(factors.twiddle.begin(), factors.twiddle.end(), -0.25);
  std::iota(factors.bias.begin(), factors.bias.end(), -5.5);
  return factors;
}

/// Saves the sample as "w", and then changes its header.
template <typename Edit>
void save_edited(const Edit& edit) {
  save_factors("w", sample());
  const std::string bytes = read_text("w");
  const std::size_t length = static_cast<unsigned char>(bytes[0]) + 256UL * bytes[1];
  json header = json::parse(bytes.substr(8, length));
  edit(header);
  write_safetensors(header.dump(), bytes.substr(8 + length));
}

TEST_CASE("files of version 1 still open") {
  for (const char* name : {"version-1.safetensors", "version-1.npy"}) {
    CHECK(load_factors(fs::path(PAPILIO_FIXTURES) / name) == sample());
  }
}

TEST_CASE_FIXTURE(Sandbox, "every setting and value comes back, whatever the file is called") {
  Factors precise = sample();
  precise.layer.scalar = Scalar::f64;
  precise = initialize(precise.layer);
  const Factors real = initialize(
      Butterfly{.in_size = 7, .out_size = 2, .scalar = Scalar::f64, .bias = true, .width = 8});
  for (const char* name : {"w.safetensors", "w.npy", "w"}) {
    for (const Factors& factors : {sample(), precise, real}) {
      save_factors(name, factors);
      fs::rename(name, "misnamed.txt");
      CHECK(load_factors("misnamed.txt") == factors);
    }
  }
}

TEST_CASE_FIXTURE(Sandbox, "the keys and types are those of torch_butterfly") {
  save_edited([](const json& header) {
    CHECK(header.at("0.permutation").at("dtype") == "I64");
    CHECK(header.at("1.twiddle").at("dtype") == "C64");
    CHECK(header.at("1.bias").at("shape") == json{2, 3});
    CHECK(header.at("2.permutation").at("shape") == json{3});
  });
  save_factors("w", hadamard_factors(4));
  CHECK(read_text("w").find(R"("twiddle":{)") != std::string::npos);
  save_factors("w", fft_factors(4, Direction::forward, Norm::backward, Stride::decreasing));
  CHECK(read_text("w").find(R"("0.twiddle":{)") != std::string::npos);
  CHECK(read_text("w").find(R"("1.permutation":{)") != std::string::npos);
}

TEST_CASE_FIXTURE(Sandbox, "a .npy file is the twiddle to a reader that knows nothing of papilio") {
  save_factors("w.npy", sample());
  io::NpyReader reader("w.npy");
  CHECK(reader.shape() == twiddle_shape(sample().layer));
  const io::Array twiddle = reader.read({Scalar::f64, true});
  CHECK(std::ranges::equal(twiddle.bytes.as<double>(), sample().twiddle));
}

TEST_CASE_FIXTURE(Sandbox, "options may repeat the record, but not contradict it") {
  save_factors("w", sample());
  CHECK(load_factors("w", {Stride::decreasing, 2, 3, 2, 4}) == sample());
  CHECK_REFUSED(load_factors("w", {.stride = Stride::increasing}), "stride is decreasing in the");
  CHECK_REFUSED(load_factors("w", {.in_size = 4}), "in_size is 2");
  CHECK_REFUSED(load_factors("w", {.out_size = 4}), "out_size is 3");
  CHECK_REFUSED(load_factors("w", {.groups = 1}), "groups is 2");
  CHECK_REFUSED(load_factors("w", {.width = 8}), "width is 4");
}

TEST_CASE_FIXTURE(Sandbox,
                  "a record that is too new, damaged or at odds with the tensors is refused") {
  struct Change {
    std::string key;
    std::string value;
    const char* cause;
  };
  for (const Change& change : std::initializer_list<Change>{
           {"papilio_format", "2", "version 2 of papilio's format"},
           {"papilio_format", "one", "a count"},
           {"stride", "up", "increasing or decreasing"},
           {"transpose", "True", "false or true"},
           {"in_size", "-2", "a count"},
           {"out_size", "4", "3 by the bias"},
           {"width", "8", "needs (2, 2, 3, 4, 2, 2)"},
           {"blocks", "1", "2 to match its tensors"},
           {"complex", "false", "true to match its tensors"},
           {"input_permutation", "false", "true to match its tensors"},
       }) {
    save_edited([&](json& header) { header["__metadata__"][change.key] = change.value; });
    CHECK_REFUSED(load_factors("w"), change.cause);
  }
  save_edited([](json& header) { header["__metadata__"].erase("stride"); });
  CHECK_REFUSED(load_factors("w"), "lack stride");
}

TEST_CASE_FIXTURE(Sandbox, "a file cut short anywhere is refused") {
  for (const std::string name : {"w.safetensors", "w.npy"}) {
    save_factors(name, sample());
    for (std::size_t size = fs::file_size(name); size-- > 0;) {
      fs::resize_file(name, size);
      CHECK_REFUSED(load_factors(name), name.c_str());
    }
  }
}

TEST_CASE_FIXTURE(Sandbox, "a failed save leaves the old file") {
  io::write_file("w", {"precious"});
  CHECK_REFUSED(save_factors("w", {{.in_size = 2}, {1, 2, 3}}), "twiddle holds 3");
  CHECK_REFUSED(save_factors("w", {{.in_size = 2}, {1, 2, 3, 1e300}}), "too large for f32");
  CHECK_REFUSED(save_factors("missing/w", sample()), "folder does not exist");
  CHECK(read_text("w") == "precious");
}

}  // namespace
}  // namespace papilio::test
