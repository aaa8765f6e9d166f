// An input is a list of choices, which make a problem, a device and a tuning.

#include <algorithm>
#include <array>
#include <cstdint>

#include "plan/arithmetic.hpp"
#include "plan/planner.hpp"
#include "target.hpp"

namespace papilio::fuzz {
namespace {

using detail::Sizes;

/// Zeros follow the input, and give the plainest of each choice.
class Choices {
 public:
  explicit Choices(std::string_view input) : rest_(input) {}

  std::size_t below(std::size_t limit) {
    if (rest_.empty()) return 0;
    const auto byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    return byte % limit;
  }
  bool flag() { return below(2) == 1; }
  template <typename Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(below(static_cast<std::size_t>(last) + 1));
  }

  /// Small, or next to a small multiple of any power of two. Both zero and SIZE_MAX are.
  std::size_t size() {
    const std::size_t kind = below(256);
    if (kind < 160) return kind % 40 + 1;
    const std::size_t multiple = kind < 224 ? 1 : kind - 224;
    const std::size_t scaled = multiple << below(64);
    return scaled + kind % 3 - 1;
  }
  std::optional<std::size_t> seldom_a_size() {
    return below(8) == 7 ? std::optional(size()) : std::nullopt;
  }
  Sizes sizes(std::size_t count) {
    Sizes drawn(count);
    std::ranges::generate(drawn, [&] { return size(); });
    return drawn;
  }

  Sizes shape() { return sizes(below(4) + 1); }
  std::vector<int> axes(std::size_t rank) {
    std::vector<int> drawn;
    for (int axis = 0; axis < static_cast<int>(rank); ++axis) {
      if (!flag()) drawn.push_back(axis);
    }
    if (flag()) std::ranges::reverse(drawn);
    return drawn;
  }
  Storage storage(std::size_t rank) { return {sizes(below(4) == 3 ? rank : 0), below(8) == 7}; }

 private:
  std::string_view rest_;
};

detail::Request draw_request(Choices& choose) {
  detail::Request request{.limits = {.local_bytes = std::size_t{1024} << choose.below(9),
                                     .max_group_size = std::size_t{1024} >> choose.below(11),
                                     .vector_bytes = 32 * choose.below(3),
                                     .fp64 = true,
                                     .registers = choose.below(2) << 16U,
                                     .shared_cache_bytes = choose.below(2) << 25U,
                                     .cpu_cache_bytes = 1 << 20},
                          .direction = choose.up_to(Direction::inverse),
                          .placement = choose.up_to(Placement::in_place)};
  for (const auto field :
       {&DeviceLimits::local_bytes, &DeviceLimits::max_group_size, &DeviceLimits::compute_units,
        &DeviceLimits::vector_bytes, &DeviceLimits::registers, &DeviceLimits::shared_cache_bytes}) {
    request.limits.*field = choose.seldom_a_size().value_or(request.limits.*field);
  }
  for (const auto field : {&Tuning::max_radix, &Tuning::values_per_item, &Tuning::lanes,
                           &Tuning::tile_bytes, &Tuning::first_pass, &Tuning::max_tile_bytes,
                           &Tuning::group_size, &Tuning::register_limit, &Tuning::lag_bytes}) {
    request.tuning.*field = choose.seldom_a_size();
  }
  return request;
}

/// `shape` is that of the problem's largest array, but for half spectra.
template <typename Problem>
void plan(const Problem& problem, const Sizes& shape, Choices& choose) {
  const detail::Request request = draw_request(choose);
  const detail::Schedule schedule = detail::make_schedule(problem, request);

  long double elements = 1;
  for (const std::size_t length : shape) elements *= length;
  require(elements >= 1 && elements <= 0x1p40L, "an empty or an oversized array is refused");
  require(schedule.scratch_bytes < std::size_t{1} << 56U, "the scratch's size has not wrapped");
  for (const detail::Pass& pass : schedule.passes) {
    require(pass.local_bytes <= request.limits.local_bytes && pass.group_size >= 1 &&
                pass.group_size <= request.limits.max_group_size && pass.tiles() >= 1 &&
                pass.tiles() <= INT32_MAX,
            "each pass can be launched");
  }
}

template <typename Problem>
void plan_fourier(Choices& choose) {
  Problem problem{.shape = choose.shape()};
  const std::size_t rank = problem.shape.size();
  problem.axes = choose.axes(rank);
  problem.scalar = choose.up_to(Scalar::f64);
  problem.input = choose.storage(rank);
  problem.output = choose.storage(rank);
  if constexpr (requires { problem.type; }) problem.type = static_cast<int>(choose.below(4)) + 1;
  plan(problem, problem.shape, choose);
}

void plan_hadamard(Choices& choose) {
  const Hadamard problem{.batch = choose.size(),
                         .size = choose.size(),
                         .scalar = choose.up_to(Scalar::f64),
                         .group = choose.seldom_a_size()};
  plan(problem, {problem.batch, problem.size}, choose);
}

void plan_convolution(Choices& choose) {
  const Sizes shape = choose.shape();
  const Convolution problem{.shape = shape,
                            .filter_shape = choose.sizes(shape.size()),
                            .axes = choose.axes(shape.size()),
                            .mode = choose.up_to(Mode::circular),
                            .correlate = choose.flag(),
                            .scalar = choose.up_to(Scalar::f64),
                            .complex = choose.flag()};
  plan(problem, choose.flag() ? problem.filter_shape : shape, choose);
}

void plan_butterfly(Choices& choose) {
  const Butterfly problem{.batch = choose.size(),
                          .in_size = choose.size(),
                          .out_size = choose.seldom_a_size(),
                          .blocks = choose.seldom_a_size().value_or(1),
                          .stride = choose.up_to(Stride::decreasing),
                          .scalar = choose.up_to(Scalar::f64),
                          .complex = choose.flag(),
                          .bias = choose.flag(),
                          .groups = choose.size(),
                          .columns = choose.size(),
                          .width = choose.seldom_a_size(),
                          .transpose = choose.flag()};
  plan(problem, {problem.batch, problem.groups, problem.in_size, problem.columns}, choose);
}

}  // namespace

void try_input(std::string_view input) {
  constexpr std::array kinds{plan_fourier<Fft>, plan_fourier<Rfft>, plan_fourier<Dct>,
                             plan_fourier<Dst>, plan_hadamard,      plan_convolution,
                             plan_butterfly};
  Choices choose(input);
  kinds.at(choose.below(kinds.size()))(choose);
}

}  // namespace papilio::fuzz
