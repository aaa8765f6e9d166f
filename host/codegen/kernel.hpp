#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <papilio/limits.hpp>

#include "plan/schedule.hpp"

namespace papilio::detail {

/// Where one of a kernel's arrays starts, within one of a call's.
struct Binding {
  Memory memory = Memory::input;
  std::size_t first_byte = 0;
};

/// One launch, with nothing left to decide. Its arguments are as in kernels/arguments.cl.
struct Kernel {
  std::string name;
  std::string source;
  std::string options = "-w";  ///< Some drivers would print the compiler's warnings.
  std::size_t group_size = 1;
  std::size_t groups = 1;
  std::vector<std::byte> parameters{};
  std::vector<std::byte> table{};  ///< May be empty; then pass null.
  std::vector<Binding> arrays{};
  bool takes_hook_arguments = false;  ///< After those.
};

class Source;
class Table;

/// Lists of RUN_ROUND(round) and BARRIER, as kernels/pass.cl takes them.
struct RoundCalls {
  std::string rounds;
  std::string opening;
  std::string closing;
};

/// Writes each round of `pass` as a function, and adds what they look up to `table`.
RoundCalls write_rounds(const Pass& pass, std::string_view prefix, Source& source, Table& table);

Kernel generate(const Pass& pass);
Kernel generate(const Sum& sum, const DeviceLimits& limits);
/// In the order of their launches.
std::vector<Kernel> generate(const Schedule& schedule, const DeviceLimits& limits);

}  // namespace papilio::detail
