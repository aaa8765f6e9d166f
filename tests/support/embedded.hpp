#pragma once

#include <string>
#include <vector>

#include <papilio/papilio.hpp>

#include <boost/compute/program.hpp>

#include "support/checks.hpp"

namespace papilio::test {

/// Builds a user's program, in which a warning is an error.
boost::compute::program build_strictly(const Engine& engine, const std::string& source);

/// Runs one group of a kernel whose arguments are these arrays, and returns the first of them.
std::vector<std::byte> run_group(const Engine& engine, const boost::compute::program& program,
                                 const std::string& kernel, std::size_t group_size,
                                 const std::vector<std::vector<std::byte>>& arrays);

/// Calls the function `f` on an array that has NaNs in its spare room and guards around it, and
/// that is aligned to one element only.
void check_function(const Engine& engine, const EmbeddedFunction& function,
                    const Definition& definition, Direction direction);

// Each embeds the problem for the engine's limits, and checks it against the reference.
template <typename Problem>
void check_embedded(const Engine& engine, const Problem& problem, Embedding embedding = {}) {
  const Definition definition = define(problem);
  embedding.name = std::string("f");
  INFO(definition.name, ", forward: ", embedding.direction == Direction::forward);
  check_function(engine, embed(problem, engine.device().limits, embedding), definition,
                 embedding.direction);
}
void check_embedded(const Engine& engine, const Butterfly& problem, Embedding embedding = {});

}  // namespace papilio::test
