#include "compare/peer.hpp"

#include "bench/operations.hpp"

namespace papilio::tools {
namespace {

class TransformJob final : public Job {
 public:
  TransformJob(const Task& task, std::unique_ptr<Peer> peer) : Job(task), peer_(std::move(peer)) {}

  void plan() override {
    plan_ =
        peer_->plan(work(), work().in_place ? peer_->output() : peer_->input(), peer_->output());
  }
  void enqueue() override { plan_->enqueue(); }
  Workspace& workspace() override { return peer_->workspace(); }

 private:
  std::unique_ptr<Peer> peer_;
  std::unique_ptr<PeerPlan> plan_;
};

}  // namespace

std::unique_ptr<Job> make_peer_job(const Task& task, std::unique_ptr<Peer> peer) {
  if (task.work.operation->family == Family::convolution) {
    return make_convolution_job(task, std::move(peer));
  }
  return std::make_unique<TransformJob>(task, std::move(peer));
}

}  // namespace papilio::tools
