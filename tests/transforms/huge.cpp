// Arrays whose indices outgrow 32 bits. Each takes 16 GiB, and a case holds up to three at once.

#include <algorithm>
#include <array>

#include "support/checks.hpp"
#include "support/devices.hpp"
#include "support/random_problems.hpp"
#include "support/share.hpp"

namespace papilio::test {
namespace {

/// A prime, so that an index that wraps at a power of two finds another value.
constexpr std::size_t period = 100'003;

/// A dense matrix on the device, too large to visit the host. Its lines run along one axis.
class Matrix {
 public:
  Matrix(const Engine& engine, const ArrayLayout& layout, bool by_rows)
      : queue_(engine.queue()),
        type_(layout.type),
        length_(layout.shape.at(by_rows ? 1 : 0)),
        line_stride_(by_rows ? length_ : 1),
        stride_(by_rows ? 1 : layout.shape.at(1)),
        buffer_(queue_.get_context(), layout.count() * type_.bytes()) {}

  void fill_with_noise(unsigned seed) {
    const std::vector<std::byte> noise = encode(random_values(type_, period, seed), type_);
    const std::size_t size = buffer_.size();
    queue_.enqueue_write_buffer(buffer_, 0, std::min(noise.size(), size), noise.data());
    for (std::size_t filled = noise.size(); filled < size; filled *= 2) {
      queue_.enqueue_copy_buffer(buffer_, buffer_, 0, filled, std::min(filled, size - filled));
    }
  }

  Values read_line(std::size_t line) {
    std::vector<std::byte> bytes(length_ * type_.bytes());
    const std::size_t run = stride_ == 1 ? length_ : 1;
    for (std::size_t i = 0; i < length_; i += run) {
      queue_.enqueue_read_buffer(buffer_, (line * line_stride_ + i * stride_) * type_.bytes(),
                                 run * type_.bytes(), &bytes[i * type_.bytes()]);
    }
    return decode(bytes, type_);
  }

  operator Buffer() const { return buffer_.get(); }

 private:
  compute::command_queue queue_;
  ElementType type_;
  std::size_t length_;
  std::size_t line_stride_;
  std::size_t stride_;
  compute::buffer buffer_;
};

/// The ends, and one line from each sixteenth.
std::vector<std::size_t> sample_of(std::size_t lines) {
  constexpr std::size_t parts = 16;
  Dice dice(1);
  std::vector<std::size_t> sample{0, lines - 1};
  for (std::size_t part = 0; part < parts; ++part) {
    sample.push_back((part * lines + dice.below(lines)) / parts);
  }
  return sample;
}

/// Checks some lines of a matrix that is transformed along one axis.
template <typename Problem>
void check_sampled_lines(const Problem& problem) {
  const Engine engine;
  const Definition whole = define(problem);
  INFO(whole.name);
  const Transform plan = engine.plan(problem);
  const bool by_rows = problem.axes.at(0) != 0;
  const std::size_t batch_axis = by_rows ? 0 : 1;
  Problem one_line = problem;
  one_line.shape.at(batch_axis) = 1;
  const Definition definition = define(one_line);

  std::array arrays{Matrix(engine, whole.input, by_rows), Matrix(engine, whole.output, by_rows)};
  for (const Direction direction : {Direction::forward, Direction::inverse}) {
    INFO(plan.explain(direction));
    auto& [in, out] = arrays;
    in.fill_with_noise(1);
    out.fill_with_noise(2);
    (direction == Direction::forward ? plan.forward(engine.queue(), in, out)
                                     : plan.inverse(engine.queue(), in, out))
        .wait();
    for (const std::size_t line : sample_of(problem.shape.at(batch_axis))) {
      INFO("line ", line);
      const Values expected = definition.apply(in.read_line(line), direction);
      CHECK(reference::relative_error(out.read_line(line), expected) <=
            definition.error_bound(plan.passes(direction)));
    }
    std::swap(in, out);
  }
}

/// The lines of `length` that just exceed 2^bits elements.
constexpr std::size_t lines_above(unsigned bits, std::size_t length) {
  return (std::size_t{1} << bits) / length + 3;
}

}  // namespace

TEST_SUITE("layouts") {
  TEST_CASE("sampled rows and columns of a matrix") {
    check_sampled_lines(Rfft{.shape = {lines_above(17, 64), 64}, .scale = 3});
    check_sampled_lines(
        Fft{.shape = {64, lines_above(17, 64)}, .axes = {0}, .scalar = Scalar::f16});
  }
}

TEST_SUITE("huge" * doctest::skip()) {
  TEST_CASE("more than 2^32 real elements") {
    if (takes_next_job()) {
      check_sampled_lines(
          Rfft{.shape = {lines_above(32, 1000), 1000}, .norm = Norm::ortho, .scale = 3});
    }
    if (takes_next_job()) {
      check_sampled_lines(Dct{.shape = {64, lines_above(32, 64)}, .axes = {0}, .scale = 3});
    }
  }

  TEST_CASE("more than 2^32 complex elements") {
    if (!takes_next_job()) return;
    check_sampled_lines(
        Fft{.shape = {lines_above(32, 256), 256}, .scalar = Scalar::f16, .norm = Norm::ortho});
  }

  TEST_CASE("more than 2^32 scalars in several passes") {
    if (!takes_next_job()) return;
    check_sampled_lines(Fft{.shape = {lines_above(31, 1 << 16), 1 << 16}, .scale = 3});
  }
}

}  // namespace papilio::test
