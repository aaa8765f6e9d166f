#include "tune/record.hpp"

#include <nlohmann/json.hpp>

#include "io/input_file.hpp"
#include "io/output_file.hpp"
#include "io/printable.hpp"
#include "tune/fields.hpp"

namespace papilio::detail {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// A new field of a tuning needs a new format, or older releases would take its files for damaged.
constexpr unsigned format = 1;
constexpr std::uintmax_t most_bytes = 1 << 16;

}  // namespace

Tuning read_winner(const fs::path& path, const std::string& key) {
  std::error_code failed;
  if (fs::file_size(path, failed) > most_bytes || failed)
    throw InvalidArgument("it is not a small file");
  json record = json::parse(io::open_file(path), nullptr, /*allow_exceptions=*/false);
  if (record.is_object() && record["format"].is_number_unsigned() && record["format"] > format) {
    throw Unsupported(fmt::format("{} has format {}, and this papilio reads format {}",
                                  path.string(), record["format"].dump(), format));
  }
  if (!record.is_object() || record["format"] != format) throw InvalidArgument("it is damaged");
  if (record["key"] != io::printable(key)) throw InvalidArgument("it is for another problem");
  return tuning_of(record["tuning"]);
}

void write_winner(const fs::path& path, const std::string& key, const Tuning& tuning) {
  const json record{{"format", format}, {"key", io::printable(key)}, {"tuning", json_of(tuning)}};
  io::write_file(path, {record.dump(2), "\n"});
}

}  // namespace papilio::detail
