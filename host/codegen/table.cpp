#include "codegen/table.hpp"

#include <bit>
#include <cstdint>

namespace papilio::detail {
namespace {

bool varies_by_lane(const Layout& index) { return evaluate(index, Counter::lane, 1) != 0; }

Entries roots(std::size_t count, std::size_t step, std::size_t offset, std::size_t length) {
  Entries entries(count);
  for (std::size_t k = 0; k < count; ++k) entries[k] = root_of_unity(k * step + offset, length);
  return entries;
}

template <typename Real>
std::vector<Real> parts_of(const Entries& entries, bool planar) {
  std::vector<Real> parts(2 * entries.size());
  const std::size_t step = planar ? 1 : 2;
  const std::size_t to_imaginary = planar ? entries.size() : 1;
  for (std::size_t k = 0; k < entries.size(); ++k) {
    parts[k * step] = static_cast<Real>(entries[k].real());
    parts[k * step + to_imaginary] = static_cast<Real>(entries[k].imag());
  }
  return parts;
}

}  // namespace

std::vector<Constant> Table::Rows::use() {
  return {{"TABLE", start},
          {"N_FINE", fine},
          {"N_COARSE", coarse},
          {"SPLIT", split},
          {"ALONG_LANES", along_lanes},
          {"LAST", last},
          {"REUSED", uses++}};
}

std::vector<Constant> Table::add(const Rotate& rotate, const Layout& index, const Sizes& powers) {
  const std::size_t count = largest(index) + 1;
  const bool along_lanes = varies_by_lane(index);
  const auto [found, is_new] =
      roots_.try_emplace({{rotate.step, rotate.offset, rotate.length, count}, powers, along_lanes});
  Rows& rows = found->second;
  if (is_new) {
    rows = {.start = next_start(), .fine = count, .along_lanes = along_lanes, .last = count - 1};
    if (count * powers.size() > cached_factors) {
      rows.split = std::size_t{1} << (std::bit_width(count) / 2);
      rows.fine = rows.split + (along_lanes ? pass_.lanes : 0);
      rows.coarse = ceil_div(count, rows.split);
    }
    for (const std::size_t power : powers) {
      put(roots(rows.fine, power * rotate.step, rotate.offset, rotate.length), along_lanes);
      put(roots(rows.coarse, power * rotate.step * rows.split, 0, rotate.length), false);
    }
  }
  return rows.use();
}

std::vector<Constant> Table::add(const Product& product, const Layout& index) {
  const bool along_lanes = varies_by_lane(index);
  const auto [found, is_new] = products_.try_emplace({product.entries.get(), along_lanes});
  Rows& rows = found->second;
  if (is_new) {
    Entries entries = (*product.entries)();
    const std::size_t last = entries.size() - 1;
    if (along_lanes) entries.resize(last + pass_.lanes);
    rows = {
        .start = next_start(), .fine = entries.size(), .along_lanes = along_lanes, .last = last};
    put(entries, along_lanes);
  }
  return rows.use();
}

std::size_t Table::add(const View& view, const Layout& index) {
  const std::size_t start = next_word();
  const Sizes& list = *view.list;
  // An index beyond the list is looked up too, although nothing is moved.
  for (std::size_t i = 0; i <= largest(index); ++i)
    bytes_.put(static_cast<std::uint32_t>(i < list.size() ? list[i] : 0));
  return start;
}

std::size_t Table::add(const Signs& signs, const Layout& index) {
  const std::size_t start = next_word();
  const std::vector<std::int8_t>& entries = *signs.entries;
  const std::size_t stride = evaluate(index, Counter::value, 1);
  std::vector<std::uint32_t> words(largest(index) + 1 + stride);
  for (std::size_t p = entries.size(); p-- > 0;)
    words[p] = words[p + stride] << 1U | (entries[p] < 0 ? 1U : 0U);
  bytes_.put_all(words);
  return start;
}

std::size_t Table::next_word() {
  next_start();
  return bytes_.size() / sizeof(std::uint32_t);
}

std::size_t Table::next_start() {
  bytes_.align(128);
  return bytes_.size() / ElementType{pass_.scalar}.bytes();
}

void Table::put(const Entries& entries, bool planar) {
  pass_.scalar == Scalar::f64 ? bytes_.put_all(parts_of<double>(entries, planar))
                              : bytes_.put_all(parts_of<float>(entries, planar));
}

}  // namespace papilio::detail
