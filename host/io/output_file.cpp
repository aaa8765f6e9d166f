#include "io/output_file.hpp"

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <papilio/error.hpp>

namespace papilio::io {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draft_prefix = ".papilio-";

}  // namespace

Draft::Draft(const fs::path& target)
    : target_(fs::weakly_canonical(target)),
      path_(target_.parent_path() / fmt::format("{}{:x}", draft_prefix, std::random_device{}())) {
  // Whoever writes to it reports a failure to make it.
  std::error_code ignored;
  if (std::ofstream(path_) && fs::exists(target_, ignored))
    fs::permissions(path_, fs::status(target_, ignored).permissions() | fs::perms::owner_write,
                    ignored);
}

Draft::~Draft() {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

void Draft::publish() const {
  if (fs::exists(target_)) fs::permissions(path_, fs::status(target_).permissions());
  fs::rename(path_, target_);
}

void check_destination(const fs::path& path) {
  if (path.empty() || fs::is_directory(path)) {
    throw InvalidArgument(fmt::format("cannot write '{}': name a file", path.string()));
  }
  if (!fs::is_directory(fs::absolute(path).parent_path())) {
    throw InvalidArgument(fmt::format("cannot write {}: its folder does not exist", path.string()));
  }
}

template <typename Action>
void OutputFile::checked(const Action& action) {
  try {
    action();
    if (!file_) throw std::system_error(errno, std::generic_category());
  } catch (const std::system_error& error) {
    throw Error(fmt::format("cannot write {}: {}", path_.string(), error.code().message()));
  }
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  checked([&] {
    // Renaming would replace a pipe or a device.
    file_.open(fs::is_other(path_) ? path_ : draft_.emplace(path_).path(), std::ios::binary);
  });
}

void OutputFile::append(std::string_view bytes) {
  checked([&] { file_ << bytes; });
}

void OutputFile::finish() {
  checked([&] { file_.close(); });
  checked([&] {
    if (draft_) draft_->publish();
  });
}

void write_file(const fs::path& path, const std::vector<std::string_view>& parts) {
  OutputFile file(path);
  for (const std::string_view part : parts) file.append(part);
  file.finish();
}

bool is_draft(const fs::path& path) { return path.filename().string().starts_with(draft_prefix); }

}  // namespace papilio::io
