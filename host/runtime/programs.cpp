#include "runtime/programs.hpp"

namespace papilio::detail {

std::shared_ptr<const Program> Programs::request(const std::string& source,
                                                 const std::string& options) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(by_source_, [](const auto& entry) { return entry.second.expired(); });

  std::weak_ptr<const Program>& entry = by_source_[options + source];
  std::shared_ptr<const Program> program = entry.lock();
  if (!program) {
    entry = program = std::make_shared<Program>(
        std::async(std::launch::async, &Compiler::build, compiler_, source, options));
  }
  return program;
}

}  // namespace papilio::detail
