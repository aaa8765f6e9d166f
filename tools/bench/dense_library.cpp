#include <algorithm>

#include <clblast.h>
#include <fmt/format.h>

#include "bench/library.hpp"
#include "bench/operations.hpp"

namespace papilio::tools {
namespace {

Array identity(std::size_t size, ElementType type) {
  Array matrix({size, size}, type);
  with_real_type(type.scalar, [&]<typename Real>(Real) {
    const std::span scalars = matrix.bytes.as<Real>();
    std::ranges::fill(scalars, 0);
    const std::size_t step = (size + 1) * (type.complex ? 2 : 1);
    for (std::size_t i = 0; i < scalars.size(); i += step) scalars[i] = 1;
  });
  return matrix;
}

class DenseJob final : public Job {
 public:
  /// The layer's output on the identity is its matrix. The check stays independent of papilio,
  /// since the product is compared with the host's butterfly.
  explicit DenseJob(const Task& task) : Job(task) {
    Case square = work();
    square.batch = square.length();
    const Array rows = identity(square.batch, square.input().type);
    const DeviceMemory input = testbed().upload(rows.bytes.as());
    matrix_ = testbed().upload(rows.bytes.as());
    const BoundPlan layer = square.operation->plan(testbed().new_engine(), square, weights());
    layer.enqueue(testbed().queue(), input.get(), matrix_.get());
    testbed().finish();
  }

  void enqueue() override {
    const auto status = with_real_type(work().scalar, [&]<typename Real>(Real) {
      return work().input().type.complex ? multiply<std::complex<Real>>() : multiply<Real>();
    });
    if (status != clblast::StatusCode::kSuccess) {
      throw Error(fmt::format("CLBlast status {}", static_cast<int>(status)));
    }
  }

 private:
  template <typename Element>
  clblast::StatusCode multiply() {
    const std::size_t n = work().length();
    cl_command_queue queue = testbed().queue();
    return clblast::Gemm(clblast::Layout::kRowMajor, clblast::Transpose::kNo,
                         clblast::Transpose::kNo, work().batch, n, n, Element{1}, testbed().input(),
                         0, n, matrix_.get(), 0, n, Element{0}, testbed().output(), 0, n, &queue);
  }

  DeviceMemory matrix_;
};

/// Dense work grows with the square of the length, so only some rows may be timed.
std::size_t affordable_rows(const Case& work, const Device& device) {
  constexpr std::size_t longest = 4096;
  constexpr std::size_t fewest_rows = 128;  // With fewer, reading the matrix would dominate.
  const std::size_t n = work.length();
  if (work.operation->family != Family::butterfly || work.is_16_bit() || n > longest) return 0;
  const std::size_t multiplications = std::size_t{1} << (device.kind == DeviceKind::cpu ? 29 : 37);
  const std::size_t rows = multiplications / (n * n * (work.input().type.complex ? 4 : 1));
  return rows < fewest_rows ? 0 : std::min(rows, work.batch);
}

}  // namespace

Library dense_library() {
  return {"clblast-dense", Role::other_peer, "#868e96", affordable_rows, make_job<DenseJob>};
}

}  // namespace papilio::tools
