#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>
#include <boost/compute/program.hpp>

#include <papilio/engine.hpp>

#include "codegen/files.hpp"
#include "codegen/parameters.hpp"

namespace papilio::detail {
namespace {

struct Division {
  Divisor divisor;
  std::uint32_t number;  ///< The dividend on the way in, and the quotient on the way out.
};

constexpr std::uint32_t largest_dividend = 0x7fffffff;

/// Small divisors and those around each power of two, with dividends around their multiples.
std::vector<Division> edge_cases() {
  std::vector<std::uint32_t> divisors{641, 6700417, 1000003, largest_dividend};
  for (std::uint32_t d = 1; d <= 300; ++d) divisors.push_back(d);
  for (std::uint32_t power = 512; power <= 1U << 30U; power *= 2) {
    divisors.insert(divisors.end(), {power - 1, power, power + 1, power + power / 2});
  }
  std::vector<Division> cases;
  for (const std::uint32_t d : divisors) {
    const std::uint32_t last_multiple = largest_dividend / d * d;
    for (const std::uint32_t n : {0U, 1U, d - 1, d, last_multiple - 1, last_multiple,
                                  largest_dividend / 2, largest_dividend}) {
      cases.push_back({Divisor(d), n});
    }
  }
  return cases;
}

TEST_CASE("multiplying and shifting equals dividing, on the device") {
  namespace compute = boost::compute;
  const Engine engine;
  compute::command_queue queue(engine.queue());
  auto program = compute::program::create_with_source(std::string(files::divide.text) + R"(
      typedef struct { Divisor divisor; uint number; } Division;
      __kernel void divide_all(__global Division* all) {
        __global Division* own = all + get_global_id(0);
        own->number = divide(own->number, own->divisor);
      })",
                                                      queue.get_context());
  program.build();

  const std::vector<Division> cases = edge_cases();
  std::vector<Division> results = cases;
  const std::size_t bytes = cases.size() * sizeof(Division);
  const compute::buffer buffer(queue.get_context(), bytes, CL_MEM_COPY_HOST_PTR, results.data());
  compute::kernel kernel = program.create_kernel("divide_all");
  kernel.set_arg(0, buffer);
  queue.enqueue_1d_range_kernel(kernel, 0, cases.size(), 0);
  queue.enqueue_read_buffer(buffer, 0, bytes, results.data());

  for (std::size_t i = 0; i < cases.size(); ++i) {
    CAPTURE(cases[i].number);
    CAPTURE(cases[i].divisor.value);
    CHECK(results[i].number == cases[i].number / cases[i].divisor.value);
  }
}

}  // namespace
}  // namespace papilio::detail
