#pragma once

#include "compare/peer.hpp"

namespace papilio::tools {

/// A peer that works on the testbed's own queue and buffers.
class OpenclPeer : public Peer {
 public:
  explicit OpenclPeer(const Task& task);
  ~OpenclPeer() override;

  void enqueue(const Step& step) override;

  Workspace& workspace() override { return testbed_; }
  Handle input() const override { return testbed_.input(); }
  Handle output() const override { return testbed_.output(); }
  Allocation zeros(std::size_t bytes) override;
  Allocation upload(std::span<const std::byte> bytes) override { return testbed_.upload(bytes); }

 protected:
  [[nodiscard]] const Testbed& testbed() const { return testbed_; }

 private:
  class StepKernel;

  Testbed& testbed_;
  Scalar scalar_;
  std::unique_ptr<StepKernel> step_kernel_;  ///< Built by the first step.
};

}  // namespace papilio::tools
