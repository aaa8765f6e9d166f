#pragma once

#include <memory>
#include <type_traits>

#include <papilio/engine.hpp>
#include <papilio/opencl.hpp>

#include "bench/case.hpp"
#include "bench/workspace.hpp"

namespace papilio::tools {

using DeviceMemory = std::shared_ptr<std::remove_pointer_t<cl_mem>>;

/// The queue and the two buffers that every OpenCL library is measured on.
class Testbed final : public Workspace {
 public:
  explicit Testbed(Device device, bool tuned = false);
  ~Testbed() override;

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] bool is_tuned() const { return tuned_; }
  /// No earlier case has built its kernels. It has no winners unless is_tuned().
  [[nodiscard]] Engine new_engine() const;
  [[nodiscard]] cl_context context() const;
  [[nodiscard]] cl_command_queue queue() const;
  [[nodiscard]] cl_mem input() const;
  [[nodiscard]] cl_mem output() const;

  /// Makes room for the case and fills its input.
  void load(const Case& work);
  void read_input(std::size_t offset, std::span<std::byte> bytes);
  /// A new buffer that holds these bytes.
  [[nodiscard]] DeviceMemory upload(std::span<const std::byte> bytes);
  /// A new buffer like the input, with other random values.
  [[nodiscard]] DeviceMemory other_input();

  void finish() override;
  void fill_input() override;
  void poison_output() override;
  void enqueue_copy() override;
  void read_output(std::size_t offset, std::span<std::byte> bytes) override;

 private:
  struct State;

  Device device_;
  std::unique_ptr<State> state_;
  bool tuned_;
};

}  // namespace papilio::tools
