// The limits that need a device, and those of a transform as C meets them.

#include <array>
#include <cstdint>

#include "rig.hpp"

namespace papilio::test {
namespace {

constexpr std::array wrapping{SIZE_MAX / 8 + 1, SIZE_MAX / 2 + 1, SIZE_MAX - 3, SIZE_MAX};

bool refuses(const std::string& outcome, std::string_view words) {
  return outcome.starts_with(invalid("")) && outcome.find(words) != std::string::npos;
}

TEST_CASE_FIXTURE(Rig, "a transform is accepted at each limit, and refused just past it") {
  const std::array axes{-1, -2, -3, -4, -5, -6, -7, -8, -9};
  const auto check_edge = [&](const Sizes& at, const Sizes& past, std::size_t axis_count,
                              std::size_t more_axes, std::string_view words) {
    papilio_fourier problem{PAPILIO_RFFT, at.size(), at.data(), axis_count, axes.data()};
    succeed(papilio_spectrum_shape, &problem, Sizes(at.size()).data());

    problem = {PAPILIO_RFFT, past.size(), past.data(), axis_count + more_axes, axes.data()};
    papilio_plan* none = nullptr;
    CHECK(refuses(failure(papilio_plan_fourier, engine, &problem, nullptr, &none), words));
    CHECK(refuses(failure(papilio_padded_strides, &problem, Sizes(past.size()).data()), words));
  };
  check_edge(Sizes(64, 1), Sizes(65, 1), 1, 0, "1 to 64");
  check_edge(Sizes(9, 2), Sizes(9, 2), 8, 1, "1 to 8");
  check_edge({1UL << 30}, {(1UL << 30) + 1}, 1, 0, "2^30");
  check_edge({(1UL << 26) - 1}, {(1UL << 26) + 1}, 1, 0, "2^26");
  check_edge({1UL << 40, 1}, {(1UL << 40) + 1, 1}, 1, 0, "2^40");
  check_edge({1UL << 39, 2}, {1UL << 63, 2}, 1, 0, "2^40");
}

TEST_CASE_FIXTURE(Rig, "an offset that would wrap round to the buffer's start is refused") {
  constexpr std::size_t length = 4;
  const auto fft = plan({.rank = 1, .shape = &length});
  const Array in = zeros(2 * length);
  const Array out = zeros(2 * length + 2);
  const auto from = [&](std::size_t offset) {
    return failure(papilio_forward, fft, queue, in, papilio_at(out.memory(), offset), nullptr);
  };
  CHECK(from(1) == "");
  CHECK(refuses(from(2), "out is too small"));
  for (const std::size_t offset : wrapping) CHECK(refuses(from(offset), "out is too small"));
  CHECK(out.read() == Floats(out.size));
}

TEST_CASE_FIXTURE(Rig, "a count of elements whose bytes would wrap is refused") {
  constexpr std::size_t most = 1UL << 40;
  constexpr ElementType type{Scalar::f32, true};
  CHECK_THROWS_AS(Tensor(cpp, type, most), Unsupported);
  CHECK_THROWS_AS(Tensor(cpp, type, most + 1), InvalidArgument);
  for (const std::size_t elements : wrapping) {
    CHECK_THROWS_AS(Tensor(cpp, type, elements), InvalidArgument);
    CHECK_THROWS_AS(Optimizer(cpp, Adam{}, type, elements), InvalidArgument);
    CHECK_THROWS_AS((void)cpp.plan(Monarch{.batch = elements, .in_size = 4}), InvalidArgument);
  }
}

TEST_CASE_FIXTURE(Rig, "a hook's struct may be larger than any vector") {
  constexpr std::size_t length = 1;
  const char* type = "Table";
  const papilio_plan_options options{
      .hooks = {.store = {"typedef struct { float at[100]; } Table;\n"
                          "float2 f(float2 z, ulong i, Table table) { return z * table.at[99]; }",
                          "f", &type, 1}}};
  Floats table(100);
  table.back() = 3;
  const papilio_argument argument{PAPILIO_ARGUMENT_OTHER, table.size() * sizeof(float),
                                  table.data()};
  const auto bound = make<papilio_plan>(
      papilio_plan_with, plan({.rank = 1, .shape = &length}, options), &argument, 1UL);
  const Array data(cpp, {1, 2});
  succeed(papilio_forward, bound, queue, data, data, nullptr);
  CHECK(data.read() == Floats{3, 6});
}

TEST_CASE_FIXTURE(Rig, "no name of a hook's can carry code into a kernel") {
  using namespace std::string_literals;
  const auto check_refused = [&](const Hook& hook, const char* words) {
    CHECK_THROWS_WITH_AS((void)cpp.plan(Fft{{4}}, Hooks{.load = hook}), doctest::Contains(words),
                         InvalidArgument);
  };
  const std::string source = "float2 f(float2 z, ulong i, int k) { return z; }";
  for (const std::string& name : {"f(0); g"s, "f\n#define g"s, "f/*"s, "f\\"s, "f\0"s, "f\xff"s}) {
    check_refused({source, name, {"int"}}, "no name of a function");
    check_refused({source, "f", {name}}, "no name of a type");
    CHECK_THROWS_AS((void)embed(Fft{{4}}, {}, {.name = name}), InvalidArgument);
  }
  check_refused({source, "f\x1b[2J", {"int"}}, R"("f\x1b[2J")");
  check_refused({source + '\0', "f", {"int"}}, "null character");
  check_refused({source, "f", {"const " + std::string(1 << 20, ' ') + "int"}}, "1 to 256");
}

}  // namespace
}  // namespace papilio::test
