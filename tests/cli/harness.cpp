#include "harness.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <random>

#include <fmt/format.h>

#include "bench/operations.hpp"
#include "io/npy.hpp"

namespace papilio::tools::testing {

namespace fs = std::filesystem;

Outcome run(std::string_view line) {
  const std::string script = fmt::format("PATH='{}':$PATH; ({}) >stdout 2>stderr",
                                         fs::path(PAPILIO_PROGRAM).parent_path().string(), line);
  const int status = std::system(script.c_str());
  return {WEXITSTATUS(status), read_text("stdout"), read_text("stderr")};
}

std::string succeed(std::string_view line) {
  const Outcome outcome = run(line);
  INFO(std::string(line), "\n", outcome.out, outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

void check_refusal(std::string_view line, int status, std::string_view cause) {
  const Outcome outcome = run(line);
  INFO(std::string(line), "\n", outcome.err);
  CHECK(outcome.status == status);
  CHECK(contains(outcome.err, cause));
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

Signal save_random(const fs::path& path, const Shape& shape, ElementType type) {
  const Array array(shape, type);
  std::mt19937 generator(fs::hash_value(path));
  std::uniform_real_distribution uniform(-1.0F, 1.0F);
  with_real_type(type.scalar, [&]<typename Real>(Real) {
    for (Real& scalar : array.bytes.as<Real>()) scalar = uniform(generator);
  });
  write_npy(path, array);
  return to_signal<long double>(array);
}

Signal load(const fs::path& path) {
  return to_signal<long double>(NpyReader(path).read(complex64));
}

void check_array(const fs::path& path, const Shape& shape, ElementType type, const Signal& expected,
                 double bound) {
  const NpyReader file(path);
  CHECK(file.shape() == shape);
  CHECK(file.is_complex() == type.complex);
  CHECK(file.precision(Scalar::f64) == type.scalar);
  CHECK(reference::relative_error(load(path), expected) <= bound);
}

}  // namespace papilio::tools::testing
