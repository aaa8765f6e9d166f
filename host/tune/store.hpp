#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <papilio/tuning.hpp>

namespace papilio::detail {

/// Tunings by key. Each has a file of its own that is replaced whole, so that writers cannot lose
/// each other's work.
class WinnerStore {
 public:
  /// `folder` is Cache::winners. It touches no file.
  explicit WinnerStore(const std::optional<std::filesystem::path>& folder);

  [[nodiscard]] bool is_on() const { return !folder_.empty(); }
  /// False where nothing was ever tuned. It costs one call to the system.
  [[nodiscard]] bool exists() const;
  [[nodiscard]] std::filesystem::path file_of(const std::string& key) const;
  /// Throws InvalidArgument if the file is damaged, and Unsupported if its format is a later one.
  [[nodiscard]] std::optional<Tuning> find(const std::string& key) const;

  /// Makes the folder. Throws Error where store() would fail, so call it before any long work.
  void prepare(const std::string& key) const;
  /// Replaces a damaged file, but never one of a later format.
  void store(const std::string& key, const Tuning& tuning) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace papilio::detail
