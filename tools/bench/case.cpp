#include "bench/case.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>
#include <papilio/error.hpp>

#include "bench/families.hpp"
#include "plan/separable.hpp"

namespace papilio::tools {
namespace {

std::size_t parse_count(std::string_view text) {
  std::size_t count = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, count).ptr != end || count == 0) {
    throw InvalidArgument(fmt::format("'{}' is not a count from 1 to 2^64 - 1", text));
  }
  return count;
}

Scalar parse_scalar(std::string_view text) {
  if (text == "f16") return Scalar::f16;
  if (text == "bf16") return Scalar::bf16;
  if (text == "f32") return Scalar::f32;
  if (text == "f64") return Scalar::f64;
  throw InvalidArgument(fmt::format("unknown type '{}'; use f16, bf16, f32 or f64", text));
}

/// A plan would refuse these too, but only after earlier cases had run and its weights were drawn.
void check_limits(const Case& work) {
  const Shape shape = batched(std::max<std::size_t>(work.batch, 1), work.shape);
  detail::make_array(detail::Memory::input, {}, shape);
  switch (work.operation->family) {
    case Family::fft:
    case Family::rfft:
    case Family::dct:
    case Family::dst:
    case Family::windowed:
      detail::checked_axes(shape, transformed_axes(work));
      break;
    case Family::convolution:
      std::ignore = output_shape({shape, shape, transformed_axes(work), Mode::causal});
      break;
    case Family::butterfly:
    case Family::gradient:
    case Family::step:
      std::ignore = twiddle_shape({.in_size = work.length()});
      break;
    case Family::monarch:  // This and the next depend on more than a shape.
    case Family::hadamard:
      break;
  }
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t start = 0; start <= text.size(); start += fields.back().size() + 1) {
    fields.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return fields;
}

Case parse_fields(std::string_view name) {
  auto fields = split(name, ':');
  const bool in_place = std::erase(fields, "in-place") > 0;
  const bool strided = std::erase(fields, "strided") > 0;
  if (fields.size() != 3 && fields.size() != 4) {
    throw InvalidArgument("write OP:TYPE:SHAPE[:BATCH][:in-place][:strided], such as fft:f32:1024");
  }
  Case work{std::string(name), &find_operation(fields[0]), parse_scalar(fields[1]), {}};
  for (const auto extent : split(fields[2], 'x')) work.shape.push_back(parse_count(extent));
  if (fields.size() == 4) work.batch = parse_count(fields[3]);
  work.in_place = in_place;
  work.strided = strided;
  const Family family = work.operation->family;
  if ((in_place || strided) && family != Family::fft && family != Family::dct &&
      family != Family::dst) {
    throw InvalidArgument(
        fmt::format("{} is timed only out of place and on dense rows", fields[0]));
  }
  if (work.shape.size() > 1 && (family == Family::hadamard || family == Family::butterfly ||
                                family == Family::monarch || work.runs_backward())) {
    throw InvalidArgument(fmt::format("{} takes one length, not a shape", fields[0]));
  }
  return work;
}

bool Case::reads_half_spectrum() const {
  return operation->family == Family::rfft && operation->direction == Direction::inverse;
}

bool Case::runs_backward() const {
  return operation->family == Family::gradient || operation->family == Family::step;
}

std::size_t Case::bytes_moved_per_row() const {
  const std::size_t one_way = input().bytes() + output().bytes();
  // Backward also reads the layer's input.
  const bool backward = runs_backward() || (operation->family == Family::monarch &&
                                            operation->direction == Direction::backward);
  const std::size_t bytes = one_way + (backward ? input().bytes() : 0);
  return bytes + (operation->family == Family::step ? one_way : 0);
}

Shape Case::strides(const Row& row) const {
  Shape each = strides_of(row.shape);
  for (std::size_t& stride : each) stride *= strided ? batch : 1;
  return each;
}

Row Case::input() const { return operation->input(*this); }
Row Case::output() const { return operation->output(*this); }

Case parse_case(std::string_view name) {
  try {
    Case work = parse_fields(name);
    check_limits(work);
    return work;
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("case '{}': {}", name, error.what()));
  }
}

void fill_batch(Case& work, const Device& device) {
  if (work.batch != 0) return;
  const std::size_t wanted = std::size_t{device.kind == DeviceKind::cpu ? 32U : 512U} << 20;
  // The output, scratch space and a peer's own arrays need room too.
  const std::size_t bytes =
      std::min({wanted, device.limits.max_allocation_bytes, device.memory_bytes / 8});
  work.batch = std::max<std::size_t>(bytes / work.input().bytes(), 1);
}

}  // namespace papilio::tools
