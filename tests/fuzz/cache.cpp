// An input is what the cache finds in a file of its own, and then what it is asked to keep.

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "runtime/disk_cache.hpp"
#include "target.hpp"

namespace papilio::fuzz {
namespace {

namespace fs = std::filesystem;

struct TemporaryFolder {
  TemporaryFolder() { require(mkdtemp(path.data()) != nullptr, "the folder was made"); }
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  std::string path = fs::temp_directory_path() / "papilio-XXXXXX";
};

}  // namespace

void try_input(std::string_view input) {
  constexpr std::size_t checksum_bytes = 8;
  constexpr std::size_t room = 1024;
  static const TemporaryFolder folder;
  const detail::DiskCache cache({folder.path, room});

  cache.store("key", "");
  const fs::path entry = *fs::directory_iterator(fs::path(folder.path) / "kernels");
  std::ofstream(entry, std::ios::binary) << input;
  const std::optional<std::string> found = cache.find("key");
  require(!found || *found == input.substr(checksum_bytes), "an entry is whole or missing");

  if (checksum_bytes + input.size() > room) return require(!found, "no entry exceeds the limit");
  cache.store("key", input);
  require(cache.find("key") == input, "a spoilt entry is replaced");
}

}  // namespace papilio::fuzz
