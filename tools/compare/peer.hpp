#pragma once

#include <memory>
#include <span>

#include "bench/library.hpp"
#include "compare/step.hpp"

namespace papilio::tools {

using Allocation = std::shared_ptr<void>;

/// A peer's unscaled transform, planned for two arrays. In place they are the same.
class PeerPlan {
 public:
  PeerPlan() = default;
  PeerPlan(const PeerPlan&) = delete;
  PeerPlan& operator=(const PeerPlan&) = delete;
  virtual ~PeerPlan() = default;

  virtual void enqueue() = 0;
};

/// Another library's transforms and the memory that they work in, set up for one case.
class Peer {
 public:
  Peer() = default;
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  virtual ~Peer() = default;

  /// Leaves `in` as it was. Throws where the library refuses the transform.
  [[nodiscard]] virtual std::unique_ptr<PeerPlan> plan(const Case& transform, Handle in,
                                                       Handle out) = 0;
  virtual void enqueue(const Step& step) = 0;

  /// What holds input() and output().
  [[nodiscard]] virtual Workspace& workspace() = 0;
  [[nodiscard]] virtual Handle input() const = 0;
  [[nodiscard]] virtual Handle output() const = 0;
  [[nodiscard]] virtual Allocation zeros(std::size_t bytes) = 0;
  [[nodiscard]] virtual Allocation upload(std::span<const std::byte> bytes) = 0;
};

/// One transform, or for a convolution a transform, a product and an inverse.
[[nodiscard]] std::unique_ptr<Job> make_peer_job(const Task& task, std::unique_ptr<Peer> peer);
[[nodiscard]] std::unique_ptr<Job> make_convolution_job(const Task& task,
                                                        std::unique_ptr<Peer> peer);

template <typename ConcretePeer>
std::unique_ptr<Job> start_peer(const Task& task) {
  return make_peer_job(task, std::make_unique<ConcretePeer>(task));
}

}  // namespace papilio::tools
