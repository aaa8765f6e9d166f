#include "bench/families.hpp"
#include "compare/host_peer.hpp"
#include "compare/peers.hpp"

namespace papilio::tools {
namespace {

Transform plan_of(const Engine& engine, const Case& work) {
  const auto plan = [&](auto problem) {
    problem.shape = whole_shape(work);
    problem.axes = whole_axes(work);
    problem.scalar = work.scalar;
    problem.norm = is_forward(work) ? Norm::backward : Norm::forward;  // Unscaled.
    return engine.plan(problem);
  };
  const Operation& operation = *work.operation;
  if (operation.family == Family::dct) return plan(Dct{.type = operation.type});
  if (operation.family == Family::dst) return plan(Dst{.type = operation.type});
  return operation.family == Family::fft ? plan(Fft{}) : plan(Rfft{});
}

class HostCall final : public PeerPlan {
 public:
  HostCall(const Engine& engine, const Case& work, Handle in, Handle out)
      : transform_(plan_of(engine, work)),
        is_forward_(is_forward(work)),
        in_({static_cast<const std::byte*>(in), work.input_bytes()}, work.input().type),
        out_({static_cast<std::byte*>(out), work.output_bytes()}, work.output().type) {}

  void enqueue() override {
    is_forward_ ? transform_.forward(in_, out_) : transform_.inverse(in_, out_);
  }

 private:
  Transform transform_;
  bool is_forward_;
  HostInput in_;
  HostOutput out_;
};

class PapilioHost final : public HostPeer {
 public:
  explicit PapilioHost(const Task& task) : HostPeer(task), engine_(task.testbed.new_engine()) {}

  std::unique_ptr<PeerPlan> plan(const Case& transform, Handle in, Handle out) override {
    return std::make_unique<HostCall>(engine_, transform, in, out);
  }

 private:
  Engine engine_;
};

}  // namespace

Library papilio_host_library() {
  return {"papilio-host",
          Role::subject,
          "#a61e4d",
          rows_of<Family::fft, Family::rfft, Family::dct, Family::dst>,
          start_peer<PapilioHost>,
          /*on_request=*/true};
}

}  // namespace papilio::tools
