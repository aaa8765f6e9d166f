#include "tune/store.hpp"

#include <unistd.h>

#include <cerrno>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/nil_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "io/input_file.hpp"
#include "runtime/environment.hpp"
#include "tune/record.hpp"

namespace papilio::detail {
namespace {

namespace fs = std::filesystem;

/// Empty where winners are switched off, or the user has no home.
fs::path default_folder() {
  const std::string_view chosen = environment("PAPILIO_WINNERS");
  if (!chosen.empty()) return chosen == "off" ? "" : chosen;
  return user_folder("XDG_DATA_HOME", ".local/share", "papilio/winners");
}

}  // namespace

WinnerStore::WinnerStore(const std::optional<fs::path>& folder) {
  std::error_code failed;  // As it does for an empty path, which then stays empty.
  folder_ = fs::absolute(folder.value_or(default_folder()), failed);
}

bool WinnerStore::exists() const {
  std::error_code failed;
  return is_on() && fs::is_directory(folder_, failed);
}

fs::path WinnerStore::file_of(const std::string& key) const {
  const auto hash = boost::uuids::name_generator_sha1(boost::uuids::nil_uuid())(key);
  return folder_ / to_string(hash).append(".json");
}

std::optional<Tuning> WinnerStore::find(const std::string& key) const {
  const fs::path path = file_of(key);
  std::error_code failed;
  if (!is_on() || !fs::exists(path, failed)) return std::nullopt;
  return io::about(path.string(), [&] { return read_winner(path, key); });
}

void WinnerStore::prepare(const std::string& key) const {
  std::error_code failed;
  fs::create_directories(folder_, failed);
  if (!failed && access(folder_.c_str(), W_OK) != 0) failed = {errno, std::generic_category()};
  if (failed)
    throw Error(fmt::format("cannot keep winners in {}: {}", folder_.string(), failed.message()));
  try {
    (void)find(key);
  } catch (const InvalidArgument&) {
    // A damaged file is worth nothing.
  }
}

void WinnerStore::store(const std::string& key, const Tuning& tuning) const {
  prepare(key);
  write_winner(file_of(key), key, tuning);
}

}  // namespace papilio::detail
