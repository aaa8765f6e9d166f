#include "verify/verify.hpp"

#include <algorithm>
#include <chrono>
#include <regex>
#include <set>

#include <fmt/core.h>

#include "bench/bench.hpp"
#include "io/output_file.hpp"
#include "io/printable.hpp"
#include "verify/report.hpp"
#include "verify/runner.hpp"

namespace papilio::verify {
namespace {

using tools::print_now;

/// Whether a new context can still take a value and give it back.
bool answers(const Device& device) try {
  std::vector<float> value{1};
  Tensor(Engine(device), value).read(value);
  return true;
} catch (const Error&) {
  return false;
}

/// Runs groups of cases, and prints a line for each case.
class Session {
 public:
  Session(const Device& device, std::set<std::string> required, double seconds)
      : device_(device),
        required_(std::move(required)),
        seconds_(seconds),
        report_{.device = device.name, .driver = device.driver} {}

  void run(const Group& group) {
    constexpr std::size_t cases_between_totals = 100;
    for (const std::string& name : group) {
      if (report_.lost_device_in || std::chrono::steady_clock::now() - start_ > seconds_) {
        ++report_.not_reached;
        continue;
      }
      print_now(fmt::format("{:<64} ", name));  // First, so that it is there after a crash.
      print_now(io::printable(run(name), "\n") + '\n');
      if (++cases_ % cases_between_totals == 0) print_now(format_totals(report_) + '\n');
    }
    runner_.reset();
  }

  [[nodiscard]] const Report& report() const { return report_; }

 private:
  /// Returns the outcome, for people to read.
  std::string run(const std::string& name) {
    const Case work = parse_case(name);
    checks::Tally tally;
    try {
      // Kernels from the disk would leave the driver's compiler untested.
      if (!engine_) engine_.emplace(device_, Cache{.max_bytes = 0});
      if (!runner_) runner_.emplace(*engine_);
      runner_->check(work, tally);
    } catch (const std::exception& error) {
      const std::string_view reason = error.what();
      if (dynamic_cast<const Unsupported*>(&error) != nullptr && !required_.contains(name)) {
        report_.skipped.push_back({name, error.what()});
        return fmt::format("skipped: {}", reason);
      }
      report_.add(name, work.scalar(), tally);
      report_.failures.push_back({name, error.what()});
      // A fault may have spoilt the context, which would fail every later case too.
      runner_.reset();
      engine_.reset();
      if (!answers(device_)) report_.lost_device_in = name;
      return fmt::format("FAILED: {}", reason);
    }
    report_.add(name, work.scalar(), tally);
    return fmt::format("ok  {:.1e}  {:.2f}", tally.error, tally.share);
  }

  Device device_;
  std::set<std::string> required_;  ///< They fail where others would be skipped.
  std::chrono::duration<double> seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<Engine> engine_;
  std::optional<Runner> runner_;
  std::size_t cases_ = 0;
  Report report_;
};

std::vector<Group> suite_for(const Options& options, const DeviceLimits& limits) {
  if (options.sweep) return sweep_suite(options, limits);
  return options.cases.empty() ? quick_suite(limits) : std::vector<Group>();
}

void require_success(const Report& report) {
  if (report.failures.empty()) return;
  std::string message;
  if (report.lost_device_in) {
    message = fmt::format("the device was lost in {}, which left {} of the cases not run\n",
                          *report.lost_device_in, report.not_reached);
  }
  message += "these cases failed; each line runs one again";
  for (const Setback& failure : report.failures)
    message += fmt::format("\npapilio verify {}", failure.name);
  throw Error(message);
}

}  // namespace

void set_shard(Sweep& sweep, const std::string& text) {
  std::smatch parts;
  if (text.size() > 16 || !std::regex_match(text, parts, std::regex(R"((\d+)/(\d+))")) ||
      std::stoull(parts[1]) >= std::stoull(parts[2])) {
    throw InvalidArgument(fmt::format("--shard is '{}': write i/n, with i from 0 to n - 1", text));
  }
  sweep.shard = std::stoull(parts[1]);
  sweep.shards = std::stoull(parts[2]);
}

void run_verify(const std::string& device_selector, const Options& options) {
  std::set<std::string> given;
  std::vector<Group> groups;
  for (const std::string& text : options.cases) {
    const auto [name, is_new] = given.insert(text_of(parse_case(text)));
    if (is_new) groups.push_back({*name});
  }
  if (options.json) io::check_destination(*options.json);

  const Device device = find_device(device_selector);
  for (Group& group : suite_for(options, device.limits)) {
    std::erase_if(group, [&](const std::string& name) { return given.contains(name); });
    groups.push_back(std::move(group));
  }
  if (options.list) {
    for (const Group& group : groups) {
      for (const std::string& name : group) fmt::print("{}\n", name);
    }
    return;
  }

  print_now(
      fmt::format("{}\nEach case with its relative error, and that as a share of its bound:\n",
                  io::printable(fmt::format("{}, driver {}", device.name, device.driver))));
  Session session(device, given, options.seconds);
  for (const Group& group : groups) session.run(group);
  print_now(format_totals(session.report()));
  if (options.json) io::write_file(*options.json, {format_json(session.report())});
  require_success(session.report());
}

}  // namespace papilio::verify
