#pragma once

#include "compare/peer.hpp"

namespace papilio::tools {

/// A peer that works in the host's memory, with a thread for each of the device's compute units.
class HostPeer : public Peer, Workspace {
 public:
  explicit HostPeer(const Task& task);

  void enqueue(const Step& step) override;

  Workspace& workspace() override { return *this; }
  Handle input() const override { return input_.as().data(); }
  Handle output() const override { return output_.as().data(); }
  Allocation zeros(std::size_t bytes) override;
  Allocation upload(std::span<const std::byte> bytes) override;

 protected:
  [[nodiscard]] std::size_t threads() const { return testbed_.device().limits.compute_units; }

 private:
  void fill_input() override { testbed_.read_input(0, input_.as()); }
  void finish() override {}  // Execution has already waited.
  void poison_output() override;
  void enqueue_copy() override;
  void read_output(std::size_t offset, std::span<std::byte> bytes) override;

  Testbed& testbed_;
  Scalar scalar_;
  Bytes input_;
  Bytes output_;
};

}  // namespace papilio::tools
