#include "verify/case.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/ranges.h>

#include "bench/families.hpp"
#include "checks/long_transform.hpp"
#include "plan/planner.hpp"
#include "verify/settings.hpp"

namespace papilio::verify {
namespace {

using tools::Family;

// Of one array. The reference takes about 300 bytes of the host's memory for each value.
constexpr std::size_t most_values_for_reference = std::size_t{1} << 25;
constexpr std::size_t most_values = std::size_t{1} << 28;

/// The benchmark's problem, with the default norm.
Problem problem_of(const tools::Case& bench) {
  const io::Shape shape = tools::batched(bench.batch, bench.shape);
  const checks::Axes axes = tools::transformed_axes(bench);
  switch (bench.operation->family) {
    case Family::dct:
      return Dct{shape, axes, bench.operation->type, bench.scalar};
    case Family::dst:
      return Dst{shape, axes, bench.operation->type, bench.scalar};
    case Family::convolution:
      return tools::convolution_of(bench, bench.batch);
    case Family::hadamard:
      return Hadamard{bench.batch, bench.length(), bench.scalar};
    case Family::butterfly:
    case Family::gradient:
    case Family::step:
      return tools::layer_of(bench);
    case Family::monarch:
      return tools::monarch_of(bench);
    default:
      if (bench.input().type == bench.output().type) return Fft{shape, axes, bench.scalar};
      return Rfft{shape, axes, bench.scalar};
  }
}

/// A case's text, cut where the benchmark's ends.
struct Fields {
  explicit Fields(std::string_view text) {
    const std::vector<std::string_view> all = tools::split(text, ':');
    const bool has_batch = all.size() > 3 && !all[3].empty() &&
                           std::isalpha(static_cast<unsigned char>(all[3][0])) == 0;
    const auto first_setting =
        all.begin() + std::min<std::ptrdiff_t>(std::ssize(all), 3 + has_batch);
    head = fmt::to_string(fmt::join(all.begin(), first_setting, ":"));
    std::for_each(first_setting, all.end(), [&](std::string_view field) {
      const std::string_view key = field.substr(0, field.find('='));
      if (!settings.emplace(key, key == field ? "yes" : field.substr(key.size() + 1)).second) {
        throw InvalidArgument(fmt::format("'{}' is given twice", key));
      }
    });
  }

  std::string head;
  std::map<std::string_view, std::string_view> settings;
};

/// With axes and no batch, the shape is the whole array's.
template <typename Problem>
void set_axes(Problem& problem, std::string_view text, bool has_batch) {
  if constexpr (HasAxes<Problem>) {
    problem.axes = parse_axes(text);
    if (has_batch) return;
    problem.shape.erase(problem.shape.begin());
    if constexpr (std::same_as<Problem, Convolution>)
      problem.filter_shape.erase(problem.filter_shape.begin());
  } else {
    throw InvalidArgument("this operation has no axes to choose");
  }
}

/// The elements of the problem's largest array. The planner refuses a bad problem on the way.
template <typename Problem>
std::size_t largest_array(const Problem& problem, const Case& work) {
  const DeviceLimits roomy{.max_allocation_bytes = SIZE_MAX, .fp64 = true};
  const auto schedule = detail::make_schedule(problem, {roomy, work.trial.tuning, work.direction});
  std::size_t taps = 0;
  if constexpr (std::same_as<Problem, Convolution>) taps = io::product(problem.filter_shape);
  return std::max(
      {schedule.input.elements, schedule.output.elements, schedule.twiddle.elements, taps});
}

std::size_t largest_array(const Monarch& layer, const Case&) {
  const MonarchShapes shapes = monarch_shapes(layer);
  return std::max({io::product({layer.batch, std::max(layer.in_size, layer.out_size.value_or(0))}),
                   shapes.first.elements(), shapes.second.elements()});
}

void check_size(const Case& work) {
  const std::size_t values =
      std::visit([&](const auto& problem) { return largest_array(problem, work); }, work.problem);
  const std::size_t most = work.is_judged_by_properties() ? most_values : most_values_for_reference;
  if (values > most) {
    throw InvalidArgument(fmt::format(
        "an array has {} elements, but one of this kind can be checked up to {}", values, most));
  }
}

}  // namespace

Scalar Case::scalar() const {
  return std::visit([](const auto& each) { return each.scalar; }, problem);
}

std::size_t Case::length() const {
  const auto length_of = []<typename Each>(const Each& each) {
    if constexpr (HasAxes<Each>) {
      return checks::transformed_length(each.shape, each.axes);
    } else if constexpr (std::same_as<Each, Hadamard>) {
      return each.size;
    } else {
      return each.in_size;
    }
  };
  return std::visit(length_of, problem);
}

bool Case::is_judged_by_properties() const {
  constexpr std::size_t most_values_to_prefer_reference = 1 << 18;
  const auto is_large_fft = [](const auto* fft) {
    return fft != nullptr && checks::has_properties(*fft) &&
           checks::product(fft->shape) > most_values_to_prefer_reference;
  };
  return !hooks && (is_large_fft(get_if<Fft>(&problem)) || is_large_fft(get_if<Rfft>(&problem)));
}

Case read_case(std::string_view text) {
  Fields fields(text);
  tools::Case bench = tools::parse_fields(fields.head);
  const bool has_batch = bench.batch != 0;
  if (!has_batch) bench.batch = modest_batch(bench.length());
  Case work{.problem = problem_of(bench),
            .direction = bench.operation->direction,
            .hooks = bench.operation->family == Family::windowed};

  const std::string length = fmt::to_string(bench.length());
  if (bench.operation->name == "hadamard-signs") fields.settings.emplace("signs", length);
  if (const auto axes = fields.settings.extract("axes")) {
    std::visit([&](auto& problem) { set_axes(problem, axes.mapped(), has_batch); }, work.problem);
  }
  std::vector<std::string_view> keys;
  for (const Setting& setting : settings_of(work)) {
    keys.push_back(setting.key);
    if (const auto given = fields.settings.extract(setting.key)) setting.set(given.mapped());
  }
  if (!fields.settings.empty()) {
    throw InvalidArgument(fmt::format("{} has no setting '{}'; use one of {}",
                                      bench.operation->name, fields.settings.begin()->first,
                                      fmt::join(keys, ", ")));
  }
  return work;
}

Case parse_case(std::string_view text) {
  try {
    Case work = read_case(text);
    check_size(work);
    return work;
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("case '{}': {}", text, error.what()));
  }
}

}  // namespace papilio::verify
