#pragma once

// What `papilio` and `papilio-compare` share of their argument handling.

#include <cstdio>
#include <map>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <papilio/error.hpp>

#include "bench/bench.hpp"
#include "io/printable.hpp"

namespace papilio::tools {

/// An option whose value is one of a few words, each standing for a value of `target`.
template <typename Value, typename Target>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Target& target,
                        const std::map<std::string, Value>& choices, const std::string& help) {
  const auto assign = [&target, choices](const std::string& word) { target = choices.at(word); };
  return command.add_option_function<std::string>(name, assign, help)
      ->check(CLI::IsMember(choices));
}

/// Makes `command` call action(device selector, options). Returns the options, to be bound.
template <typename Options, typename Action>
Options& add_action(CLI::App& command, Action action) {
  const auto device = std::make_shared<std::string>();
  const auto options = std::make_shared<Options>();
  command.add_option("--device", *device,
                     "An index from `papilio devices`, gpu, cpu or part of a name "
                     "(default: PAPILIO_DEVICE, or the best GPU, or the CPU)");
  command.callback([=] { action(*device, *options); });
  return *options;
}

inline void define_bench(CLI::App& command, const std::vector<Library>& libraries) {
  auto& options = add_action<BenchOptions>(
      command, [=](const auto& device, const auto& given) { run_bench(device, given, libraries); });
  std::vector<std::string> names;
  names.reserve(libraries.size());
  for (const Library& library : libraries) names.emplace_back(library.name);

  command.add_option("CASE", options.cases,
                     "OP:TYPE:SHAPE[:BATCH][:in-place][:strided], such as fft:f32:1024");
  auto* suite = add_choice<Suite>(command, "--suite", options.suite,
                                  {{"quick", Suite::quick},
                                   {"full", Suite::full},
                                   {"small", Suite::small},
                                   {"random", Suite::random}},
                                  "A ready list of cases (default without a CASE: quick)");
  command.add_option("--seed", options.seed, "Of the random suite")
      ->capture_default_str()
      ->needs(suite);
  command.add_option("--libraries", options.libraries, "Time only these, separated by commas")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(names));
  command.add_flag("--tuned", options.tuned, "Use the winners of `papilio tune`");
  auto* list = command.add_flag("--list", options.lists, "Print the cases, and run none");
  command.add_option("--json", options.json, "Write the results as JSON")
      ->type_name("FILE")
      ->excludes(list);
  command.add_option("--svg", options.svg, "Write a chart")->type_name("FILE")->excludes(list);
}

/// Runs the program that `define` describes. Returns 0, 2 for bad usage or input, or else 1.
template <typename Define>
int run_program(const char* name, int argc, char** argv, const Define& define) {
  const auto fail = [&](int status, const char* message) {
    std::fprintf(stderr, "%s: %s\n", name, printable(message, "\n").c_str());
    return status;
  };
  try {
    CLI::App app("", name);
    app.set_version_flag("--version", PAPILIO_VERSION);
    app.failure_message([](const CLI::App* command, const CLI::Error& error) {
      return printable(CLI::FailureMessage::simple(command, error), "\n");
    });
    define(app);
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? 0 : 2;
    }
    const bool printed = std::fflush(stdout) == 0 && !std::ferror(stdout);
    return printed ? 0 : fail(1, "cannot write to standard output");
  } catch (const InvalidArgument& error) {
    return fail(2, error.what());
  } catch (const std::bad_alloc&) {
    return fail(1, "out of host memory");
  } catch (const std::exception& error) {
    return fail(1, error.what());
  }
}

}  // namespace papilio::tools
