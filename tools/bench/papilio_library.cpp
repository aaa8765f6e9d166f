#include "bench/library.hpp"
#include "bench/operations.hpp"

namespace papilio::tools {
namespace {

class PapilioJob final : public Job {
 public:
  using Job::Job;

  void plan() override { bound_ = work().operation->plan(engine_, work(), weights()); }
  void enqueue() override { bound_->enqueue(testbed().queue(), source(), testbed().output()); }
  std::optional<std::size_t> passes() const override {
    return std::visit([&](const auto& plan) { return plan.passes(bound_->direction); },
                      bound_->plan);
  }

 private:
  Engine engine_ = testbed().new_engine();
  std::optional<BoundPlan> bound_;
};

std::size_t every_row(const Case& work, const Device&) { return work.batch; }

std::unique_ptr<Job> start(const Task& task) {
  return task.work.runs_backward() ? make_training_job(task) : make_job<PapilioJob>(task);
}

}  // namespace

Library papilio_library() { return {"papilio", Role::subject, "#e8590c", every_row, start}; }

}  // namespace papilio::tools
