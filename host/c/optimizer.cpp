#include "c/handles.hpp"

using namespace papilio;
using namespace papilio::c;

struct papilio_optimizer {
  Optimizer optimizer;
};

namespace {

Sgd rule_of(const papilio_sgd& given) {
  Sgd rule{.momentum = given.momentum, .weight_decay = given.weight_decay};
  assign_unless_zero(rule.rate, given.rate);
  return rule;
}

Adam rule_of(const papilio_adam& given) {
  Adam rule{.weight_decay = given.weight_decay};
  assign_unless_zero(rule.rate, given.rate);
  assign_unless_zero(rule.beta1, given.beta1);
  assign_unless_zero(rule.beta2, given.beta2);
  assign_unless_zero(rule.epsilon, given.epsilon);
  return rule;
}

template <typename Rule>
papilio_status create(const papilio_engine* engine, const Rule* rule, papilio_type type,
                      size_t count, papilio_optimizer** optimizer, papilio_error** error) {
  return produce("optimizer", optimizer, error, [&] {
    return new papilio_optimizer{Optimizer(engine_of(engine), rule_of(known_or_zeros("rule", rule)),
                                           type_of("type", type), count)};
  });
}

}  // namespace

papilio_status papilio_sgd_create(const papilio_engine* engine, const papilio_sgd* rule,
                                  papilio_type type, size_t count, papilio_optimizer** optimizer,
                                  papilio_error** error) {
  return create(engine, rule, type, count, optimizer, error);
}

papilio_status papilio_adam_create(const papilio_engine* engine, const papilio_adam* rule,
                                   papilio_type type, size_t count, papilio_optimizer** optimizer,
                                   papilio_error** error) {
  return create(engine, rule, type, count, optimizer, error);
}

void papilio_optimizer_destroy(papilio_optimizer* optimizer) { delete optimizer; }

papilio_status papilio_optimizer_set_rate(papilio_optimizer* optimizer, double rate,
                                          papilio_error** error) {
  return guarded(error, [&] { required("optimizer", optimizer).optimizer.set_rate(rate); });
}

papilio_status papilio_optimizer_step(papilio_optimizer* optimizer, cl_command_queue queue,
                                      papilio_buffer parameters, papilio_buffer gradient,
                                      const papilio_call* call, papilio_error** error) {
  return guarded_call(call, error, [&](WaitList wait, Scratch) {
    return required("optimizer", optimizer)
        .optimizer.step(queue, to_cpp(parameters), to_cpp(gradient), wait);
  });
}
