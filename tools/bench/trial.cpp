#include "bench/trial.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/format.h>

#include "bench/operations.hpp"

namespace papilio::tools {
namespace {

/// Peers promise no bound. Beyond this multiple of papilio's, the error is not mere rounding.
constexpr double peer_allowance = 1000;

/// The host's time for one of `count` executions that are queued together.
template <typename Enqueue>
double time_queued(Workspace& workspace, int count, const Enqueue& enqueue) {
  workspace.finish();
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < count; ++i) enqueue();
  workspace.finish();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / count;
}

/// The median of five samples, each of ten executions, or of fewer where they are slow.
template <typename Enqueue>
double median_seconds(Workspace& workspace, const Enqueue& enqueue) {
  constexpr double sample_seconds = 0.05;
  const double warm_up = time_queued(workspace, 1, enqueue);
  const int count = static_cast<int>(std::clamp(sample_seconds / warm_up, 1.0, 10.0));
  std::array<double, 5> samples{};
  for (double& sample : samples) sample = time_queued(workspace, count, enqueue);
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

}  // namespace

Result Trial::run(const Library& library, std::size_t rows) {
  Case part = work_;
  part.batch = rows;
  try {
    const Figures figures = measure(library, part);
    const double limit = part.operation->error_bound(part, figures.passes.value_or(1)) *
                         (library.role == Role::subject ? 1 : peer_allowance);
    if (figures.error <= limit) return {library, figures};
    return {.library = library,
            .failure = fmt::format("wrong output: the error is {:.1e}, over the limit of {:.1e}",
                                   figures.error, limit)};
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("case '{}': {}", part.name, error.what()));
  } catch (const std::exception& error) {
    return {.library = library, .failure = fmt::format("did not run: {}", error.what())};
  }
}

Figures Trial::measure(const Library& library, const Case& part) {
  testbed_.load(work_);  // Each time, in case the last library wrote on its input.
  if (!weights_) {
    copy_seconds_ = median_seconds(testbed_, [&] { testbed_.enqueue_copy(); });
    weights_ = work_.operation->weights(work_);
  }
  const Task task{testbed_, part, *weights_};
  const auto job = library.start(task);
  Workspace& workspace = job->workspace();

  const auto prepare_output = [&] {
    part.in_place ? workspace.enqueue_copy() : workspace.poison_output();
  };
  Figures figures{.batch = part.batch};
  figures.plan_seconds = time_queued(workspace, 1, [&] {
    job->plan();
    job->enqueue();
  });
  prepare_output();
  figures.seconds = median_seconds(workspace, [&] { job->enqueue(); });
  figures.copy_seconds =
      copy_seconds_ * static_cast<double>(part.batch) / static_cast<double>(work_.batch);
  figures.passes = job->passes();
  // Peers may overwrite half a spectrum. Then, as in place, only a fresh input can be judged by.
  if (part.in_place || (part.reads_half_spectrum() && library.role != Role::subject)) {
    workspace.fill_input();
    prepare_output();
    job->enqueue();
  }

  // The reference comes last, so that it is spared for a case that every library refuses.
  if (!checkers_.contains(part.batch)) {
    testbed_.load(work_);
    checkers_[part.batch] = make_checker(task);
  }
  figures.error = checkers_[part.batch](workspace);
  figures.error = std::max(figures.error, job->check_other_results());
  return figures;
}

}  // namespace papilio::tools
