#include <complex>

#include "runtime/chain.hpp"
#include "support/checks.hpp"
#include "support/devices.hpp"

namespace papilio::test {
namespace {

template <typename Element>
std::vector<Element> contents(const Tensor& tensor, std::size_t count) {
  std::vector<Element> values(count, Element{-1});
  tensor.read(values);
  return values;
}

}  // namespace

TEST_SUITE("runtime") {
  TEST_CASE("a fill beyond 2 GiB sets its own bytes and no others") {
    constexpr std::size_t start = (std::size_t{1} << 31) - 5;
    std::string bytes(13, '.');
    const Engine engine;
    if (engine.device().limits.max_allocation_bytes < start + bytes.size()) return;
    compute::command_queue queue = unordered_queue(engine);
    const compute::buffer buffer(queue.get_context(), start + bytes.size());
    queue.enqueue_write_buffer(buffer, start, bytes.size(), bytes.data());
    detail::Chain chain(queue, {});
    chain.fill<'x'>("fill", buffer.get(), start + 1, 11);
    std::move(chain).close().wait();
    queue.enqueue_read_buffer(buffer, start, bytes.size(), bytes.data());
    CHECK(bytes == ".xxxxxxxxxxx.");
  }

  TEST_CASE("a tensor starts as zeros, and its copies share it") {
    const Tensor tensor(Engine(), real_f32, 3);
    CHECK(contents<float>(tensor, 3) == std::vector<float>(3));
    Tensor(tensor).write(std::vector<float>{1, 2, 3});
    CHECK(contents<float>(tensor, 3) == std::vector<float>{1, 2, 3});
  }

  TEST_CASE("a tensor converts between f32 and f64, and counts scalars") {
    const Engine engine;
    const Tensor narrowed(engine, std::vector{0.1, 0.2}, Scalar::f32);
    CHECK(contents<double>(narrowed, 2) == std::vector<double>{0.1F, 0.2F});
    narrowed.write(std::vector{std::complex{3.0, 4.0}});
    CHECK(contents<float>(narrowed, 2) == std::vector<float>{3, 4});
    CHECK(contents<double>(Tensor(engine, std::vector{0.1}), 1) == std::vector{0.1});
  }

  TEST_CASE("a tensor keeps 16-bit values as they are") {
    const Tensor tensor(Engine(), std::vector<BFloat16>{{0x3f80}, {0xffff}});
    std::vector<BFloat16> values(2);
    tensor.read(values);
    CHECK(values[0].bits == 0x3f80);
    CHECK(values[1].bits == 0xffff);
    CHECK_THROWS_AS(tensor.write(std::vector<Float16>(2)), InvalidArgument);
  }

  TEST_CASE("a tensor of no values is a null buffer") {
    for (const Tensor& tensor : {Tensor(), Tensor(Engine(), std::vector<double>{}, Scalar::f32)}) {
      CHECK(Buffer(tensor).memory == nullptr);
    }
    CHECK_THROWS_AS(Tensor().write(std::vector<float>(1)), InvalidArgument);
  }

  TEST_CASE("a tensor refuses other sizes, planes, and more than the device holds") {
    const Engine engine;
    const Tensor tensor(engine, complex_f32, 2);
    std::vector<float> two(2);
    std::vector<float> five(5);
    CHECK_THROWS_AS(tensor.write(two), InvalidArgument);
    CHECK_THROWS_AS(tensor.read(five), InvalidArgument);
    CHECK_THROWS_AS(Tensor(engine, HostInput(two, two)), InvalidArgument);
    CHECK_THROWS_AS(Tensor(engine, real_f32, engine.device().limits.max_allocation_bytes),
                    Unsupported);
    // Its bytes would wrap around to 8.
    CHECK_THROWS_AS(Tensor(engine, complex_f32, (std::size_t{1} << 61) + 1), Error);
  }
}

}  // namespace papilio::test
