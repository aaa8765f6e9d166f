#pragma once

#include <cstddef>
#include <map>
#include <tuple>
#include <vector>

#include "codegen/bytes.hpp"
#include "codegen/source.hpp"
#include "plan/pass.hpp"
#include "plan/roots.hpp"

namespace papilio::detail {

/// Beyond this many entries, a round's factors would crowd its data out of the first-level cache.
constexpr std::size_t cached_factors = 4096;

/// Everything that the steps of a pass look up. Steps that ask for the same entries share them.
class Table {
 public:
  explicit Table(const Pass& pass) : pass_(pass) {}

  // Each adds rows for all that `index` reaches, and returns the constants of kernels/roots.cl.
  std::vector<Constant> add(const Rotate& rotate, const Layout& index, const Sizes& powers = {1});
  std::vector<Constant> add(const Product& product, const Layout& index);

  // Each returns where its words start.
  std::size_t add(const View& view, const Layout& index);
  std::size_t add(const Signs& signs, const Layout& index);

  [[nodiscard]] std::vector<std::byte> take() { return bytes_.take(); }

 private:
  struct Rows {
    std::size_t start = 0;
    std::size_t fine = 0;
    std::size_t coarse = 0;
    std::size_t split = 1;
    bool along_lanes = false;
    std::size_t last = 0;
    std::size_t uses = 0;

    std::vector<Constant> use();
  };

  std::size_t next_start();
  std::size_t next_word();
  void put(const Entries& entries, bool planar);

  const Pass& pass_;
  Bytes bytes_;
  std::map<std::tuple<Sizes, Sizes, bool>, Rows> roots_;
  std::map<std::tuple<const Product::Recipe*, bool>, Rows> products_;
};

}  // namespace papilio::detail
