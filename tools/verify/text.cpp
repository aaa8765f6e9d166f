#include <fmt/ranges.h>

#include "verify/case.hpp"
#include "verify/settings.hpp"

namespace papilio::verify {
namespace {

// `back` is the inverse of a transform, and the gradients of a layer.
std::string operation_of(const Fft&, bool back) { return back ? "ifft" : "fft"; }
std::string operation_of(const Rfft&, bool back) { return back ? "irfft" : "rfft"; }
std::string operation_of(const Dct& problem, bool) { return fmt::format("dct{}", problem.type); }
std::string operation_of(const Dst& problem, bool) { return fmt::format("dst{}", problem.type); }
std::string operation_of(const Hadamard&, bool) { return "hadamard"; }
std::string operation_of(const Monarch&, bool back) { return back ? "monarch-grad" : "monarch"; }

std::string operation_of(const Convolution& problem, bool) {
  if (problem.complex) return "conv";
  return problem.mode == Mode::causal ? "causal" : "fir";
}

std::string operation_of(const Butterfly& problem, bool back) {
  return fmt::format("{}butterfly{}", problem.complex ? "c" : "", back ? "-grad" : "");
}

template <typename Problem>
std::string sizes_of(const Problem& problem, std::size_t length) {
  if constexpr (HasAxes<Problem>) {
    const checks::Shape& shape = problem.shape;
    if (problem.axes.size() + 1 == shape.size() &&
        checks::are_last_axes(problem.axes, shape.size()))
      return fmt::format("{}:{}", fmt::join(shape.begin() + 1, shape.end(), "x"), shape.front());
    return fmt::format("{}:axes={}", fmt::join(shape, "x"), fmt::join(problem.axes, ","));
  } else {
    return fmt::format("{}:{}", length, problem.batch);
  }
}

}  // namespace

std::string text_of(Case work) {
  const auto head_of = [&](const auto& problem) {
    return fmt::format("{}:{}:{}", operation_of(problem, work.direction != Direction::forward),
                       checks::name_of(problem.scalar), sizes_of(problem, work.length()));
  };
  std::string text = std::visit(head_of, work.problem);

  Case plain = read_case(text);
  const std::vector<Setting> defaults = settings_of(plain);
  const std::vector<Setting> settings = settings_of(work);
  for (std::size_t i = 0; i < settings.size(); ++i) {
    const std::string value = settings[i].get();
    if (value == defaults[i].get()) continue;
    text += fmt::format(":{}", settings[i].key);
    if (value != "yes") text += fmt::format("={}", value);
  }
  return text;
}

}  // namespace papilio::verify
