// The copies that only a card needs, on whatever device there is.

#include <doctest/doctest.h>
#include <papilio/papilio.hpp>

#include "runtime/plan_state.hpp"
#include "support/floats.hpp"

namespace papilio::test {
namespace {

namespace compute = boost::compute;

void check_on_card(const Dct& problem, std::size_t floats, cl_command_queue_properties order = 0) {
  const Engine real;
  const compute::device device(real.device().id);
  const compute::command_queue queue(
      compute::context(real.context()), device,
      order & device.get_info<cl_command_queue_properties>(CL_DEVICE_QUEUE_PROPERTIES));
  const auto card = std::make_shared<Engine::State>(queue.get());
  card->device.kind = DeviceKind::gpu;
  const Transform plan(std::make_shared<Plan::State>(card, problem, Tuning{}, Hooks{}));
  const Transform reference = real.plan(problem);

  for (const unsigned seed : {1, 2}) {  // The second call finds the buffers of the first.
    const Floats in = random_floats(detail::product(problem.shape), seed);
    Floats expected = random_floats(floats, seed + 2);
    Floats actual = expected;
    reference.forward(in, expected);
    without_events(plan).forward(in, actual);
    CHECK(agree(actual, expected));
  }
}

}  // namespace

TEST_CASE("a card gets a small array whole, with its gaps") {
  const Dct problem{.shape = {16, 16}, .output = {.strides = {17, 1}}};
  check_on_card(problem, 16UL * 17);
  check_on_card(problem, 16UL * 17, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

TEST_CASE("a card gets a larger array in pieces, and then in chunks") {
  for (const std::size_t rows : {50'000, 150'001}) {
    check_on_card({.shape = {rows, 16}, .output = {.strides = {17, 1}}}, rows * 17,
                  CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  }
}

}  // namespace papilio::test
