#include "codegen/private_names.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

namespace papilio::detail {
namespace {

/// With a space on either side of each. A width may follow, as in float4.
constexpr std::string_view predefined_words =
    " auto break case const continue default defined do else enum extern false for goto if inline"
    " register restrict return signed sizeof static struct switch true typedef union unsigned void"
    " volatile while constant global kernel local private read_only read_write write_only"
    " bool char double float half int long ptrdiff_t short size_t uchar uint ulong ushort"
    " aligned always_inline packed reqd_work_group_size"
    " as_float as_uint atomic_inc barrier convert_uint convert_ushort fma get_global_id "
    "get_group_id "
    "get_local_id get_num_groups max mem_fence min "
    "mul_hi prefetch"
    " sqrt vload vload_half vstore vstore_half ";

/// Types that kernels/ defines, and names by pasting a width to a predefined one.
constexpr std::array pasted_types{"float1", "double1", "ushort1"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_in_word(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool is_swizzle(std::string_view name) {
  return name.find_first_not_of("xyzw") == std::string_view::npos || name == "lo" || name == "hi" ||
         name == "even" || name == "odd";
}

/// The length of the token that `text` starts with. What must not be looked into is one token.
std::size_t token_length(std::string_view text) {
  const auto run = [&](auto belongs) {
    return static_cast<std::size_t>(std::find_if_not(text.begin() + 1, text.end(), belongs) -
                                    text.begin());
  };
  if (text.starts_with("//") || text.starts_with("#pragma"))
    return run([](char c) { return c != '\n'; });
  if (text.starts_with("##")) return 2;
  if (text[0] == '"') return run([](char c) { return c != '"'; }) + 1;
  if (is_digit(text[0])) return run([](char c) { return is_in_word(c) || c == '.'; });
  return text[0] == '#' || is_in_word(text[0]) ? run(is_in_word) : 1;
}

std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, token_length(text));
    if (!token.starts_with("//")) tokens.push_back(token);
    text.remove_prefix(token.size());
  }
  return tokens;
}

}  // namespace

bool is_identifier(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_in_word);
}

bool is_predefined(std::string_view name) {
  for (const std::string_view start : {"_", "cl_khr_", "cl_intel_", "CLK_", "POCL_"}) {
    if (name.starts_with(start)) return true;
  }
  const std::string_view word = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return predefined_words.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

std::string with_private_names(std::string_view source, std::string_view prefix) {
  const std::vector<std::string_view> tokens = tokens_of(source);
  std::set<std::string_view> stems;
  for (const std::string_view token : tokens) {
    if (token.ends_with('_')) stems.insert(token);
  }

  // kernels/tile.cl pastes a u, which is renamed, to int or long.
  std::string text = fmt::format("#define {0}uint uint\n#define {0}ulong ulong\n", prefix);
  for (const char* type : pasted_types) text += fmt::format("#define {1} {0}{1}\n", prefix, type);
  for (std::string_view before; std::string_view token : tokens) {
    const bool is_component = std::exchange(before, token) == "." && is_swizzle(token);
    while (is_identifier(token) && !is_component && !is_predefined(token) &&
           !token.starts_with(prefix)) {
      text += prefix;
      // What follows a stem has its prefix by the time that it is pasted on.
      const std::string_view stem = token.substr(0, token.find('_') + 1);
      if (!stems.contains(stem)) break;
      text += stem;
      token.remove_prefix(stem.size());
    }
    text += token;
  }
  for (const char* type : pasted_types) text += fmt::format("#undef {}\n", type);
  return text;
}

}  // namespace papilio::detail
