#include "c/handles.hpp"

using namespace papilio;
using namespace papilio::c;

namespace {

papilio_tune_result view_of_result(const TuneResult& result) {
  return {.tuning = view_of(result.tuning),
          .default_seconds = result.default_seconds,
          .seconds = result.seconds,
          .candidates = result.candidates,
          .wrong = result.wrong,
          .finished = result.finished,
          .file = result.file.c_str(),
          .reserved = {}};
}

TuneResult tune(const Plan& plan, const TuneOptions& options) { return plan.tune(options); }

TuneResult tune(const MonarchLayer& /*layer*/, const TuneOptions& /*options*/) {
  throw InvalidArgument("plan is a Monarch layer, which has no tuning");
}

}  // namespace

papilio_status papilio_plan_tune(const papilio_plan* plan, const papilio_tune_options* options,
                                 papilio_tune_result** result, papilio_error** error) {
  return produce("result", result, error, [&] {
    const papilio_tune_options& given = known_or_zeros("options", options);
    TuneOptions chosen{.direction = direction_of("direction", given.direction)};
    assign_unless_zero(chosen.seconds, given.seconds);
    const auto tune_any = [&](const auto& kind) { return tune(kind, chosen); };
    return give_view(std::visit(tune_any, required("plan", plan).plan), view_of_result);
  });
}
