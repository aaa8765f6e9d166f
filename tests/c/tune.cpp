#include "../support/sandbox.hpp"
#include "c/problems.hpp"
#include "rig.hpp"
#include "tune/key.hpp"
#include "tune/store.hpp"

namespace papilio::test {
namespace {

TEST_CASE("a winner's fields can be given back as a plan's tuning") {
  for (const Tuning& tuning : {Tuning{}, Tuning{.lag_bytes = 0},
                               Tuning{8, 16, 2, 4096, WriteBack::direct, 32, 8192, 64, 80, 1024}})
    CHECK(c::to_cpp(c::view_of(tuning)) == tuning);
}

TEST_CASE_FIXTURE(Sandbox, "an engine's plans take the winners of its folder") {
  const Device device = find_device();
  const Tuning winner{.max_radix = 2};
  detail::WinnerStore("winners").store(
      detail::key_of(device, Hadamard{.size = 4}, Direction::forward), winner);
  const auto is_tuned = [](const char* folder) {
    const papilio_engine_options options{.cache = {.winners = folder}};
    const papilio_hadamard problem{.size = 4};
    const auto plan = make<papilio_plan>(papilio_plan_hadamard,
                                         make<papilio_engine>(papilio_engine_create, &options),
                                         &problem, nullptr);
    return std::string_view(make<char>(papilio_plan_explain, plan, PAPILIO_FORWARD))
        .starts_with("Tuned: max_radix=2");
  };
  CHECK(is_tuned("winners"));
  CHECK_FALSE(is_tuned(""));
}

TEST_CASE_FIXTURE(Rig, "a search gives its figures, or names what is wrong") {
  const Sizes shape{4};
  const auto fft = plan({.rank = 1, .shape = shape.data()});
  papilio_tune_options options{.seconds = -0.0, .direction = PAPILIO_INVERSE};
  const auto result = make<papilio_tune_result>(papilio_plan_tune, fft, &options);
  CHECK(result->default_seconds > 0);
  CHECK(result->seconds == result->default_seconds);
  CHECK(result->candidates == 0);
  CHECK_FALSE(result->finished);
  CHECK(std::string_view(result->file).empty());

  papilio_tune_result* none = nullptr;
  CHECK(failure(papilio_plan_tune, nullptr, &options, &none).starts_with(invalid("plan")));
  CHECK(failure(papilio_plan_tune, fft, &options, nullptr).starts_with(invalid("result")));
  options.seconds = -1;
  CHECK(failure(papilio_plan_tune, fft, &options, &none).starts_with(invalid("seconds")));
  options = {.direction = 7};
  CHECK(failure(papilio_plan_tune, fft, &options, &none).starts_with(invalid("direction")));
  options = {.reserved = {1}};
  CHECK(papilio_plan_tune(fft, &options, &none, nullptr) == PAPILIO_UNSUPPORTED);

  const papilio_monarch monarch{.in_size = 4};
  const auto layer = make<papilio_plan>(papilio_plan_monarch, engine, &monarch);
  CHECK(failure(papilio_plan_tune, layer, nullptr, &none).starts_with(invalid("plan is a Mon")));
  CHECK(none == nullptr);
}

}  // namespace
}  // namespace papilio::test
