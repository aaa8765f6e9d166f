#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "plan/layout.hpp"

namespace papilio::detail {

/// One of the files in kernels/.
struct File {
  std::string_view name;
  std::string_view text;
};

struct Constant {
  template <typename T>
  Constant(std::string_view constant, const T& value)
      : name(constant), text(fmt::to_string(value)) {}
  Constant(std::string_view constant, bool value) : name(constant), text(value ? "1" : "0") {}
  Constant(std::string_view constant, const char* value) : name(constant), text(value) {}
  Constant(std::string_view constant, const Layout& layout);

  std::string_view name;
  std::string text;
};

/// OpenCL C in the making: files, and the constants that they expect.
class Source {
 public:
  /// Constants that hold until the matching close().
  void open(const std::vector<Constant>& constants);
  void close();
  void include(const File& file);
  /// Includes files with constants that hold for them alone.
  void instantiate(std::initializer_list<File> files, const std::vector<Constant>& constants);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::vector<std::vector<Constant>> scopes_;
};

}  // namespace papilio::detail
