#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <papilio/export.h>
#include <papilio/data.hpp>
#include <papilio/event.hpp>
#include <papilio/opencl.hpp>
#include <papilio/plans.hpp>

namespace papilio {

/// The shape of a row-major tensor of dense blocks.
struct BlockShape {
  std::size_t blocks = 0;
  std::size_t rows = 0;
  std::size_t columns = 0;

  [[nodiscard]] constexpr std::size_t elements() const { return blocks * rows * columns; }
  bool operator==(const BlockShape&) const = default;
};

/// With first = (K, Q, P), second = (L, S, R) and K Q = L R, a row x of K P values becomes
///
///     u[a Q + q] = sum over p of first[a, q, p] x[a P + p]
///     y[s L + l] = sum over r of second[l, s, r] u[r L + l]
struct MonarchShapes {
  BlockShape first;
  BlockShape second;

  bool operator==(const MonarchShapes&) const = default;
};

/// A Monarch layer: two block-diagonal factors with a transposition between them. It pads each of
/// `batch` rows with zeros, keeps the first out_size results, and adds the bias.
struct Monarch {
  std::size_t batch = 1;
  std::size_t in_size = 0;
  std::optional<std::size_t> out_size{};  ///< in_size by default.
  std::optional<std::size_t> blocks{};    ///< In each factor, shaped as MonarchLinear's. Default 4.
  std::optional<MonarchShapes> shapes{};  ///< Any shapes, in place of `blocks`.
  Scalar scalar = Scalar::f32;            ///< f32 or f64, of the data and the weights alike.
  bool complex = false;
  bool bias = false;

  bool operator==(const Monarch&) const = default;
};

/// The shapes of a layer's two tensors.
[[nodiscard]] PAPILIO_API MonarchShapes monarch_shapes(const Monarch& layer);

/// A Monarch layer on the host: its settings and its row-major parameters. A complex number is its
/// real part followed by its imaginary part.
struct MonarchFactors {
  Monarch layer;  ///< Set its batch and scalar as you like, and plan it.
  std::vector<double> first;
  std::vector<double> second;
  std::vector<double> bias{};

  bool operator==(const MonarchFactors&) const = default;
};

/// Parameters to start training from, as MonarchLinear's: each tensor is uniform within
/// 1 / sqrt(its last dimension) of zero. A seed gives the same values on every platform.
[[nodiscard]] PAPILIO_API MonarchFactors initialize_monarch(const Monarch& layer,
                                                            std::uint64_t seed = 0);

/// What a saved state leaves unsaid.
struct MonarchLoadOptions {
  std::optional<std::size_t> in_size{};  ///< By default, all that the first factor takes.
  std::optional<std::size_t>
      out_size{};      ///< By default the bias's, else all that the second gives.
  std::string name{};  ///< The layer in a model's state, such as "mlp.fc1".
};

/// Reads "blkdiag1", "blkdiag2" and any "bias" from a state of MonarchLinear saved by safetensors.
[[nodiscard]] PAPILIO_API MonarchFactors load_monarch(const std::filesystem::path& path,
                                                      const MonarchLoadOptions& options = {});

struct MonarchWeights {
  Buffer first;
  Buffer second;
  Buffer bias{};  ///< out_size elements, if the layer has a bias. Backward does not read it.
};

/// They are overwritten. Null ones are not computed.
struct MonarchGradients {
  Buffer input{};
  Buffer first{};
  Buffer second{};
  Buffer bias{};
};

/// A plan for a Monarch layer. It holds no weights. Copies share it, and any thread may run it.
class PAPILIO_API MonarchLayer {
 public:
  struct State;
  explicit MonarchLayer(std::shared_ptr<State> state) : state_(std::move(state)) {}

  /// Enqueues the work after `wait` and returns at once. `out` may start where `in` does.
  Event forward(Queue queue, const MonarchWeights& weights, Buffer in, Buffer out,
                WaitList wait = {}, Scratch scratch = {}) const;
  /// Copies to the device, runs on the engine's queue, copies back and waits.
  void forward(const MonarchWeights& weights, HostInput in, HostOutput out) const;

  /// `in` may be null when neither factor's gradient is wanted. The input's gradient may start
  /// where `in` or `grad_out` does. The same arguments give the same bits.
  Event backward(Queue queue, const MonarchWeights& weights, Buffer in, Buffer grad_out,
                 const MonarchGradients& gradients, WaitList wait = {}, Scratch scratch = {}) const;

  // As those of Plan and Layer. The backward pass is described with every gradient.
  [[nodiscard]] std::size_t passes(Direction direction = Direction::forward) const;
  [[nodiscard]] std::string explain(Direction direction = Direction::forward) const;
  /// Of papilio's own kernels. CLBlast keeps its source to itself.
  [[nodiscard]] std::string source(Direction direction = Direction::forward) const;
  [[nodiscard]] std::size_t scratch_bytes(Direction direction = Direction::forward) const;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace papilio
