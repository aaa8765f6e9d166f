#include "codegen/preamble.hpp"

#include <algorithm>

#include "codegen/files.hpp"

namespace papilio::detail {
namespace {

std::string_view format_of(Scalar scalar) {
  if (scalar == Scalar::f16) return "f16";
  return scalar == Scalar::bf16 ? "bf16" : "plain";
}

}  // namespace

std::string_view real_type(Scalar scalar) { return scalar == Scalar::f64 ? "double" : "float"; }

void begin_kernel(Source& source, Scalar scalar, const std::array<Scalar, sides.size()>& formats,
                  std::size_t lanes, bool cpu, std::size_t ptx) {
  source.open({{"REAL", real_type(scalar)},
               {"LANES", lanes},
               {"IS_CPU", cpu},
               {"PTX", ptx},
               {"SOURCE_FORMAT", format_of(formats[0])},
               {"TARGET_FORMAT", format_of(formats[1])},
               {"GRADIENT_FORMAT", format_of(formats[2])},
               {"HAS_16_BITS", std::ranges::count(formats, scalar) < std::ssize(formats)}});
  for (const File& file : {files::value, files::storage, files::divide, files::arguments})
    source.include(file);
}

}  // namespace papilio::detail
