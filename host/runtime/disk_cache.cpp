#include "runtime/disk_cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <vector>

#include <fmt/format.h>
#include <boost/crc.hpp>
#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/nil_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include <papilio/error.hpp>

#include "io/output_file.hpp"
#include "runtime/environment.hpp"

namespace papilio::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t checksum_digits = 8;
constexpr std::string_view extension = ".kernel";

/// Empty where the user has no home.
fs::path default_folder() {
  if (fs::path chosen = environment("PAPILIO_CACHE_DIR"); !chosen.empty()) return chosen;
  return user_folder("XDG_CACHE_HOME", ".cache", "papilio");
}

std::size_t default_bytes() {
  const std::string_view text = environment("PAPILIO_CACHE_MIB");
  std::int32_t mebibytes = 256;
  if (!text.empty() &&
      (!boost::conversion::try_lexical_convert(text, mebibytes) || mebibytes < 0)) {
    throw InvalidArgument(fmt::format(
        "PAPILIO_CACHE_MIB is '{}': give a whole number of mebibytes, or 0 for no cache", text));
  }
  return static_cast<std::size_t>(mebibytes) << 20U;
}

std::string name_of(std::string_view key) {
  const boost::uuids::name_generator_sha1 hash(boost::uuids::nil_uuid());
  return to_string(hash(key.data(), key.size())).append(extension);
}

/// It covers the name too, so that a file under another's name does not pass for it.
std::string checksum(std::string_view name, std::string_view content) {
  boost::crc_32_type crc;
  for (const std::string_view part : {name, content}) crc.process_bytes(part.data(), part.size());
  return fmt::format("{:0{}x}", crc.checksum(), checksum_digits);
}

void make_private_folders(const fs::path& folder) {
  fs::path so_far;
  for (const fs::path& part : folder) mkdir((so_far /= part).c_str(), S_IRWXU);
}

}  // namespace

DiskCache::DiskCache(const Cache& settings) {
  std::error_code failed;
  // A folder of its own, because it deletes files and the caller's may be one that others use.
  folder_ = fs::absolute(settings.folder.value_or(default_folder()), failed) / "kernels";
  if (!failed) max_bytes_ = settings.max_bytes ? *settings.max_bytes : default_bytes();
}

std::optional<std::string> DiskCache::find(std::string_view key) const {
  if (!is_on() || !is_private()) return std::nullopt;
  const std::string name = name_of(key);
  std::error_code failed;
  const std::uintmax_t size = fs::file_size(folder_ / name, failed);
  if (failed || size < checksum_digits || size > max_bytes_) return std::nullopt;

  std::string stated(checksum_digits, '\0');
  std::string content(size - checksum_digits, '\0');
  std::ifstream file(folder_ / name, std::ios::binary);
  file.read(stated.data(), std::ssize(stated)).read(content.data(), std::ssize(content));
  if (!file || stated != checksum(name, content)) return std::nullopt;
  fs::last_write_time(folder_ / name, fs::file_time_type::clock::now(), failed);
  return content;
}

void DiskCache::store(std::string_view key, std::string_view content) const {
  if (checksum_digits + content.size() > max_bytes_) return;
  make_private_folders(folder_);
  if (!is_private()) return;
  const std::string name = name_of(key);
  try {
    io::write_file(folder_ / name, {checksum(name, content), content});
    make_room();
  } catch (const std::runtime_error&) {
    // The disk is full or read-only, and the next run compiles again.
  }
}

/// An entry is code that will be run, so no one else may be able to plant one, or to read a hook.
bool DiskCache::is_private() const {
  struct stat status {};
  return stat(folder_.c_str(), &status) == 0 && status.st_uid == geteuid() &&
         (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

void DiskCache::make_room() const {
  struct Entry {
    fs::file_time_type used;
    std::uintmax_t bytes;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code gone;  // Another process may be doing the same.
  for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
    // A process that was killed can leave a draft.
    if (file.path().extension() != extension && !io::is_draft(file.path())) continue;
    Entry entry{file.last_write_time(gone), file.file_size(gone), file.path()};
    if (!gone) entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, std::greater{}, &Entry::used);
  for (std::uintmax_t total = 0; const Entry& entry : entries) {
    total += entry.bytes;
    if (total > max_bytes_) fs::remove(entry.path, gone);
  }
}

}  // namespace papilio::detail
