#include <nlohmann/json.hpp>

#include "harness.hpp"
#include "io/output_file.hpp"
#include "tune/key.hpp"
#include "tune/store.hpp"

namespace papilio::tools::testing {
namespace {

/// Gives `fft:f32:16:40` a winner, and returns its file.
std::filesystem::path remember(const char* folder) {
  const detail::WinnerStore store(folder);
  const auto key = detail::key_of(find_device(), Fft{.shape = {40, 16}}, Direction::forward);
  store.store(key, {.max_radix = 2});
  return store.file_of(key);
}

nlohmann::json results_of(const char* file) {
  return nlohmann::json::parse(read_text(file)).at("results");
}

TEST_CASE_FIXTURE(Sandbox, "tune reports on each case and direction") {
  const std::string text = succeed(
      "PAPILIO_WINNERS=winners papilio tune ifft:f32:16:40 butterfly-step:f16:16:40 --seconds 0 "
      "--json out.json");
  CHECK(contains(text, "ifft:f32:16:40, batch 40, inverse"));
  std::vector<std::string> directions;
  for (const auto& result : results_of("out.json")) {
    directions.push_back(result.at("direction"));
    CHECK(result.at("default_seconds") > 0);
    CHECK(result.at("tuning") == nlohmann::json::object());
    CHECK(result.at("file").is_null());
  }
  CHECK(directions == std::vector<std::string>{"inverse", "forward", "backward"});
  CHECK(std::filesystem::is_empty("winners"));
}

TEST_CASE_FIXTURE(Sandbox, "tune tries an earlier winner, and later plans follow its verdict") {
  remember("winners");
  succeed("PAPILIO_WINNERS=winners papilio tune fft:f32:16:40 --seconds 0 --json out.json");
  const nlohmann::json result = results_of("out.json").at(0);
  CHECK(result.at("candidates") == 1);
  CHECK(result.at("wrong") == 0);
  CHECK(contains(succeed("PAPILIO_WINNERS=winners papilio explain fft:f32:16:40"), "Tuned") ==
        result.at("file").is_string());
}

TEST_CASE_FIXTURE(Sandbox, "the variables choose the folder of the winners") {
  const auto is_tuned = [](const std::string& variables) {
    return contains(succeed("env -u PAPILIO_WINNERS -u XDG_DATA_HOME HOME=$PWD/nobody " +
                            variables + " papilio explain fft:f32:16:40"),
                    "Tuned: max_radix=2");
  };
  remember("home/.local/share/papilio/winners");
  CHECK(is_tuned("HOME=$PWD/home XDG_DATA_HOME=relative"));
  CHECK(is_tuned("XDG_DATA_HOME=$PWD/home/.local/share"));
  CHECK_FALSE(is_tuned("HOME=$PWD/home PAPILIO_WINNERS=off"));
  CHECK_FALSE(is_tuned("HOME=$PWD/home PAPILIO_WINNERS=elsewhere"));
}

TEST_CASE_FIXTURE(Sandbox, "bench takes winners only when asked") {
  const detail::WinnerStore store("winners");
  store.store(detail::key_of(find_device(), Hadamard{.size = 1024}, Direction::forward),
              {.max_tile_bytes = 1024});
  const auto passes = [](const std::string& option) -> int {
    succeed("PAPILIO_WINNERS=winners papilio bench hadamard:f32:1024:1 --json out.json " + option);
    CHECK(nlohmann::json::parse(read_text("out.json")).at("tuned") == !option.empty());
    return results_of("out.json").at(0).at("passes");
  };
  CHECK(passes("--tuned") > passes(""));
}

TEST_CASE_FIXTURE(Sandbox, "tune names what it refuses, and leaves its files alone") {
  write_file("out", {"precious"});
  check_refusal("papilio tune", 2, "CASE");
  check_refusal("papilio tune fft:f32:16:40 dft:f32:8 --json out", 2, "'dft'");
  check_refusal("papilio tune monarch:f32:16 --json out", 2, "cannot be tuned");
  check_refusal("papilio tune fft-window:f32:16 --json out", 2, "cannot be tuned");
  check_refusal("papilio tune fft:f32:16:40 --seconds -1", 2, "seconds");
  check_refusal("papilio tune fft:f32:16:40 --seconds nan", 2, "seconds");
  check_refusal("papilio tune fft:f32:16:40 --json missing/out", 2, "folder does not exist");
  check_refusal("PAPILIO_WINNERS=out papilio tune fft:f32:16:40 --json out", 1, "cannot keep");
  CHECK(read_text("out") == "precious");

  const std::filesystem::path later = remember("winners");
  write_file(later, {R"({"format": 2})"});
  check_refusal("PAPILIO_WINNERS=winners papilio tune fft:f32:16:40", 1, "format 2");
  CHECK(read_text(later) == R"({"format": 2})");
}

}  // namespace
}  // namespace papilio::tools::testing
