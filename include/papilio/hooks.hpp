#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <papilio/export.h>
#include <papilio/data.hpp>

namespace papilio {

/// A layer's other direction is its backward pass.
enum class Direction { forward, inverse, backward = inverse };

/// The caller's OpenCL C, which is run on each element as it is loaded or stored:
///
///     T function(T value, ulong index, parameters...)
///
/// T is float or double for a real array, and float2 or double2 for a complex one. `index` numbers
/// the element in row-major order, whatever the strides. It may run more than once for an element.
struct Hook {
  std::string source;  ///< Defines `function`. Empty for no hook.
  std::string function;
  std::vector<std::string> parameters{};  ///< Their types, such as "__global const float*".
  /// If not zero, `index` comes modulo this. For a row's length that is free, unlike a % in the
  /// hook.
  std::size_t period = 0;
};

struct Hooks {
  Hook load{};
  Hook store{};  ///< Runs after the scale.
  bool stores_real =
      false;  ///< It returns a real number for a complex one, and so the output is real.
  Direction direction = Direction::forward;  ///< The other one runs without hooks.
};

/// A buffer or a value for a parameter of a hook. It keeps a buffer alive.
class PAPILIO_API HookArgument {
 public:
  enum class Kind { buffer, real, integer, other };

  /// A copy of the bytes of a cl_mem or a value, as clSetKernelArg takes them.
  HookArgument(Kind kind, std::span<const std::byte> bytes);
  HookArgument(cl_mem buffer);
  HookArgument(const Buffer& buffer);  ///< Without an offset.

  template <typename T>
  requires(!std::is_convertible_v<const T&, Buffer>) HookArgument(const T& value)
      : kind_(std::is_floating_point_v<T> ? Kind::real
              : std::is_integral_v<T>     ? Kind::integer
                                          : Kind::other) {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>);
    const auto bytes = std::as_bytes(std::span(&value, 1));
    bytes_.assign(bytes.begin(), bytes.end());
  }

  template <typename T>
  requires(std::is_convertible_v<const T&, Buffer> && !std::is_same_v<T, Buffer> &&
           !std::is_pointer_v<T>) HookArgument(const T& owner)
      : HookArgument(static_cast<Buffer>(owner)) {}

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
  [[nodiscard]] cl_mem buffer() const { return buffer_.get(); }

 private:
  Kind kind_ = Kind::buffer;
  std::vector<std::byte> bytes_;
  std::shared_ptr<std::remove_pointer_t<cl_mem>> buffer_;
};

}  // namespace papilio
