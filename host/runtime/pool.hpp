#pragma once

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace papilio::detail {

/// Things that are dear to make, kept between the calls that use them.
template <typename Thing>
class Pool {
 public:
  /// Lends `use` an idle thing, or else a new one made from `arguments`. If `use` throws, the
  /// device may not be done with the thing, so it is not lent again.
  template <typename Use, typename... Arguments>
  void lend(const Use& use, const Arguments&... arguments) {
    std::unique_ptr<Thing> thing = take();
    if (!thing) thing = std::make_unique<Thing>(arguments...);
    use(*thing);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(thing));
  }

 private:
  std::unique_ptr<Thing> take() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return nullptr;
    std::unique_ptr<Thing> thing = std::move(idle_.back());
    idle_.pop_back();
    return thing;
  }

  std::mutex mutex_;
  std::vector<std::unique_ptr<Thing>> idle_;
};

}  // namespace papilio::detail
