#pragma once

#include <map>
#include <mutex>

namespace papilio::detail {

/// Values that are made when they are first asked for, by any thread.
template <typename Key, typename Value>
class Memo {
 public:
  /// If `make` throws, the next call tries again.
  template <typename Make>
  const Value& get(const Key& key, const Make& make) {
    const std::scoped_lock lock(mutex_);
    const auto found = values_.find(key);
    return (found != values_.end() ? found : values_.emplace(key, make()).first)->second;
  }

 private:
  std::mutex mutex_;
  std::map<Key, Value> values_;
};

}  // namespace papilio::detail
