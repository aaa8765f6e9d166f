// An input is the name of a benchmark's case.

#include "bench/case.hpp"

#include "io/printable.hpp"
#include "target.hpp"

namespace papilio::fuzz {

void try_input(std::string_view input) {
  tools::Case work = tools::parse_case(input);
  require(io::printable(work.name) == input, "a name that is accepted can be printed as it is");
  Device device;
  device.memory_bytes = std::size_t{1} << 34;
  tools::fill_batch(work, device);
  const long double moved = static_cast<long double>(work.batch) * work.bytes_moved_per_row();
  require(moved < 0x1p48L && work.input_bytes() > 0 && work.output_bytes() > 0 &&
              work.input_bytes() + work.output_bytes() <= moved,
          "no count of bytes overflows");
}

}  // namespace papilio::fuzz
