#include "tune/store.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <set>

#include <papilio/error.hpp>

#include "io/output_file.hpp"
#include "support/sandbox.hpp"
#include "tune/key.hpp"

namespace papilio::test {
namespace {

namespace fs = std::filesystem;
using detail::Problem;

const Device card{.name = "Card", .platform = "Platform", .driver = "1.0", .limits = {}};

std::string key(const Problem& problem, const Device& device = card) {
  return detail::key_of(device, problem, Direction::forward);
}

struct Stored : Sandbox {
  detail::WinnerStore store{"winners"};
};

// Users have such files: when the format changes, add a test and keep this one.
TEST_CASE_FIXTURE(Stored, "a file of format 1 is found and read") {
  fs::create_directory("winners");
  io::write_file("winners/60a0f8ca-ff65-5968-8d18-6b96f07572da.json",
                 {R"json({
    "format": 1,
    "key": "forward fft f32 shape=40x1024 axes=1 input=() output=() real_input=0;)json"
                  R"json( Card; Platform 1.0; units=8 local=32768 group=256 vector=0",
    "tuning": {"max_radix": 8, "values_per_item": 16, "lanes": 2, "tile_bytes": 4096,
               "write_back": "vectorised", "first_pass": 32, "max_tile_bytes": 8192,
               "group_size": 64, "register_limit": 80, "lag_bytes": 0}})json"});
  const Tuning all{8, 16, 2, 4096, WriteBack::vectorised, 32, 8192, 64, 80, 0};
  CHECK(store.find(key(Fft{.shape = {40, 1024}})) == all);
  store.store("another", all);
  CHECK(store.find("another") == all);
}

TEST_CASE("a key names all that kernels depend on") {
  const Fft fft{.shape = {4, 8, 16}};
  const Convolution convolution{.shape = {4, 16}, .filter_shape = {1, 16}};
  const auto with = [](auto value, auto field, const auto& setting) {
    value.*field = setting;
    return value;
  };
  const std::vector keys{
      key(fft),
      detail::key_of(card, fft, Direction::inverse),
      key(fft, with(card, &Device::name, "Other")),
      key(fft, with(card, &Device::driver, "1.1")),
      key(fft, with(card, &Device::limits, DeviceLimits{.local_bytes = 1024})),
      key(Fft{.shape = {5, 8, 16}}),
      key(Fft{.shape = {4, 8, 16}, .axes = {1}}),
      key(Fft{.shape = {4, 8, 16}, .axes = {1, 2}}),
      key(with(fft, &Fft::scalar, Scalar::f16)),
      key(with(fft, &Fft::real_input, true)),
      key(with(fft, &Fft::input, Storage{.planar = true})),
      key(with(fft, &Fft::output, Storage{.strides = {256, 32, 2}})),
      key(Rfft{.shape = fft.shape, .axes = {1, 2}}),
      key(Rfft{.shape = fft.shape, .axes = {2, 1}}),
      key(Dct{.shape = fft.shape}),
      key(Dct{.shape = fft.shape, .type = 4}),
      key(Dst{.shape = fft.shape}),
      key(Hadamard{.size = 16}),
      key(Hadamard{.size = 16, .group = 4}),
      key(convolution),
      key(with(convolution, &Convolution::mode, Mode::same)),
      key(Convolution{.shape = {4, 16}, .filter_shape = {4, 16}}),
      key(Butterfly{.in_size = 16}),
      key(Butterfly{.in_size = 16, .blocks = 2}),
      key(Butterfly{.in_size = 16, .complex = true}),
  };
  CHECK(std::set(keys.begin(), keys.end()).size() == keys.size());
}

TEST_CASE("other spellings of a problem have its key") {
  CHECK(key(Fft{.shape = {64}}) == key(Fft{.shape = {1, 64}, .axes = {1}}));
  CHECK(key(Fft{.shape = {2, 3, 64}}) == key(Fft{.shape = {6, 64}, .norm = Norm::ortho}));
}

TEST_CASE_FIXTURE(Stored, "looking for a winner writes nothing") {
  CHECK_FALSE(store.find("key"));
  CHECK(fs::is_empty("."));
  CHECK_FALSE(detail::WinnerStore("").is_on());
}

TEST_CASE_FIXTURE(Stored, "a damaged file is refused and kept, until a winner replaces it") {
  store.store("key", {.lanes = 2});
  const std::string whole = read_text(store.file_of("key"));
  std::vector<std::string> texts{"[]", std::string(60000, '['), whole + std::string(1 << 16, ' '),
                                 R"({"format": 1, "key": "another", "tuning": {}})",
                                 R"({"format": "2", "key": "key", "tuning": {}})"};
  for (const char* tuning : {"null", R"({"lanes": -1})", R"({"lanes": 1.5})", R"({"speed": 1})",
                             R"({"write_back": 1})", R"({"write_back": "late"})"})
    texts.push_back(std::string(R"({"format": 1, "key": "key", "tuning": )") + tuning + '}');
  for (std::size_t size = 0; size < whole.rfind('}'); ++size)
    texts.push_back(whole.substr(0, size));

  for (const std::string& text : texts) {
    io::write_file(store.file_of("key"), {text});
    CHECK_THROWS_WITH_AS((void)store.find("key"), doctest::Contains(".json"), InvalidArgument);
    store.prepare("key");
    CHECK(read_text(store.file_of("key")) == text);
  }
  store.store("key", {.lanes = 4});
  CHECK(store.find("key") == Tuning{.lanes = 4});
}

TEST_CASE_FIXTURE(Stored, "a file of a later format is never replaced") {
  store.prepare("key");
  io::write_file(store.file_of("key"), {R"({"format": 2})"});
  CHECK_THROWS_WITH_AS((void)store.find("key"), doctest::Contains("format 2"), Unsupported);
  CHECK_THROWS_AS(store.store("key", {}), Unsupported);
  CHECK(read_text(store.file_of("key")) == R"({"format": 2})");
}

/// The exit status of a process that writes a shared winner and some of its own.
int write_and_read(const detail::WinnerStore& store, std::size_t writer) noexcept {
  for (std::size_t i = 0; i < 50; ++i) {
    store.store("shared", {.max_radix = writer, .lanes = writer});
    store.store(std::to_string(writer * 50 + i), {});
    const std::optional<Tuning> found = store.find("shared");
    if (!found || found->max_radix != found->lanes) return 1;
  }
  return 0;
}

TEST_CASE_FIXTURE(Stored, "racing processes see only whole files, and lose none") {
  std::vector<pid_t> children;
  for (std::size_t writer = 0; writer < 4; ++writer) {
    if (children.emplace_back(fork()) == 0) _exit(write_and_read(store, writer));
  }
  for (const pid_t child : children) {
    int status = -1;
    waitpid(child, &status, 0);
    CHECK(status == 0);
  }
  CHECK(std::distance(fs::directory_iterator("winners"), {}) == 4 * 50 + 1);
}

}  // namespace
}  // namespace papilio::test
