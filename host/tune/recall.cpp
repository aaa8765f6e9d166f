#include "tune/recall.hpp"

#include "io/input_file.hpp"
#include "io/printable.hpp"
#include "tune/calls.hpp"
#include "tune/fields.hpp"
#include "tune/key.hpp"

namespace papilio::detail {
namespace {

Recalled passed_over(const Error& cause) {
  return {.note = fmt::format("Not tuned: {}\n", io::printable(cause.what()))};
}

Recalled recall(const Engine::State& engine, const Problem& problem, Direction direction) {
  try {
    const std::string key = key_of(engine.device, problem, direction);
    const std::optional<Tuning> winner = engine.winners.find(key);
    if (!winner || *winner == Tuning{}) return {};
    const std::string file = engine.winners.file_of(key).string();
    io::about(file, [&] {
      check_plannable(problem, calls_of(problem, engine.device.limits, direction), *winner);
    });
    return {winner, fmt::format("Tuned: {}, from {}\n", describe(*winner), io::printable(file))};
  } catch (const Error& error) {
    return passed_over(error);
  }
}

}  // namespace

Recollection recall(const Engine::State& engine, const Problem& problem) {
  Recollection recollection;
  if (!engine.winners.exists()) return recollection;
  for (const Direction direction : {Direction::inverse, Direction::forward})
    assign(recollection, problem, direction, recall(engine, problem, direction));
  return recollection;
}

Recollection without_winners(Recollection recollection, const Error& cause) {
  for (Recalled& recalled : recollection) {
    if (recalled.winner) recalled = passed_over(cause);
  }
  return recollection;
}

void assign(Recollection& recollection, const Problem& problem, Direction direction,
            const Recalled& recalled) {
  recollection.at(static_cast<std::size_t>(direction)) = recalled;
  if (std::holds_alternative<Convolution>(problem)) recollection.fill(recalled);
}

}  // namespace papilio::detail
