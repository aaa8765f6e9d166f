#include "checks/definition.hpp"

#include <array>
#include <optional>
#include <string_view>

#include <fmt/ranges.h>

#include "plan/paley.hpp"

namespace papilio::checks {
namespace {

using reference::Sign;

std::size_t index_of(int axis, const Shape& shape) {
  return static_cast<std::size_t>(axis < 0 ? axis + std::ssize(shape) : axis);
}

std::string name_of(const Storage& storage) {
  return fmt::format("{}{}", storage.strides, storage.planar ? " planar" : "");
}

/// All but the meaning, for a problem with real arrays of one shape.
template <typename Problem>
Definition outline(std::string_view kind, const Problem& problem,
                   reference::Basis basis = reference::Basis::exponential) {
  constexpr std::array norms{"backward", "ortho", "forward"};
  const std::size_t length = transformed_length(problem.shape, problem.axes);
  return {.name = fmt::format("{} of {} over {}, {}, norm {}, scale {}, strides {} to {}", kind,
                              problem.shape, problem.axes, checks::name_of(problem.scalar),
                              norms.at(static_cast<std::size_t>(problem.norm)), problem.scale,
                              name_of(problem.input), name_of(problem.output)),
          .input = {{problem.scalar}, problem.shape, problem.input},
          .output = {{problem.scalar}, problem.shape, problem.output},
          .length = length,
          .apply = {},
          .error_bound = [=, scalar = problem.scalar](std::size_t passes) {
            return reference::error_bound(scalar, length, basis, passes);
          }};
}

/// Gives `definition` its meaning: `transform` times `scale`, under `norm` if it has none itself.
template <typename Function>
Definition with_meaning(Definition definition, double scale, std::optional<Norm> norm,
                        const Function& transform) {
  const bool needs_long_double = definition.input.type.scalar == Scalar::f64;
  definition.apply = [=, length = definition.length](const Values& values, Direction direction) {
    const Sign sign = direction == Direction::forward ? Sign::forward : Sign::inverse;
    return reference::scaled(needs_long_double ? transform(values, sign)
                                               : reference::widen<long double>(transform(
                                                     reference::widen<double>(values), sign)),
                             scale * (norm ? reference::norm_factor(*norm, sign, length) : 1));
  };
  return definition;
}

template <typename Problem, typename Function>
Definition define_trigonometric(std::string_view kind, const Problem& problem,
                                const Function& transform) {
  const Definition definition =
      outline(fmt::format("{}-{}", kind, problem.type), problem, reference::Basis::cosine_or_sine);
  return with_meaning(definition, problem.scale, {}, [=](const auto& values, Sign sign) {
    return transform(values, problem.shape, problem.axes, problem.type, problem.norm, sign);
  });
}

}  // namespace

Definition define(const Fft& problem) {
  Definition definition = outline(problem.real_input ? "FFT with real input" : "FFT", problem);
  definition.input.type.complex = !problem.real_input;
  definition.output.type.complex = true;
  return with_meaning(definition, problem.scale, problem.norm, [=](const auto& values, Sign sign) {
    auto result = reference::dft(values, problem.shape, problem.axes, sign);
    if (problem.real_input && sign == Sign::inverse) {
      for (auto& value : result) value.imag(0);
    }
    return result;
  });
}

Definition define(const Rfft& problem) {
  Definition definition = outline("Real FFT", problem);
  definition.output.type.complex = true;
  std::size_t& halved = definition.output.shape.at(index_of(problem.axes.back(), problem.shape));
  halved = halved / 2 + 1;
  return with_meaning(definition, problem.scale, problem.norm, [=](const auto& values, Sign sign) {
    return sign == Sign::forward ? reference::rfft(values, problem.shape, problem.axes)
                                 : reference::irfft(values, problem.shape, problem.axes);
  });
}

Definition define(const Dct& problem) {
  return define_trigonometric(
      "DCT", problem, [](const auto&... arguments) { return reference::dct(arguments...); });
}

Definition define(const Dst& problem) {
  return define_trigonometric(
      "DST", problem, [](const auto&... arguments) { return reference::dst(arguments...); });
}

Definition define(Hadamard problem) {
  const std::size_t group = problem.group.value_or(problem.size);
  const Fft rows{.shape = {problem.batch, problem.size},
                 .scalar = problem.scalar,
                 .norm = problem.norm,
                 .scale = problem.scale};
  Definition definition =
      outline(fmt::format("Hadamard with groups of {}, {} signs and {} given outer entries,", group,
                          problem.signs.size(), problem.outer.size()),
              rows);
  if (problem.outer.empty())
    problem.outer = hadamard_matrix(detail::least_outer_order(group).value());
  definition.error_bound = [=](std::size_t passes) {
    return reference::error_bound(problem, passes);
  };
  return with_meaning(definition, 1, {}, [=](const auto& values, Sign sign) {
    return reference::hadamard(problem, values, sign);
  });
}

}  // namespace papilio::checks
