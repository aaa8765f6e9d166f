#include "monarch/blas.hpp"

#include <array>
#include <complex>
#include <mutex>
#include <string>
#include <unordered_map>

#include <clblast.h>

#include "plan/style.hpp"

namespace papilio::detail::monarch {
namespace {

using clblast::StatusCode;

// CLBlast's kernels write down columns. So it is asked for c' = b' a' in column-major order, which
// is the same memory as c = a b in row-major order.
constexpr auto order = clblast::Layout::kColMajor;

/// The buffers of a product's operands, from whose starts its offsets count.
struct Operands {
  cl_mem a = nullptr;
  cl_mem b = nullptr;
  cl_mem c = nullptr;
};

clblast::Transpose form_of(const Matrices& matrices) {
  if (!matrices.transposed) return clblast::Transpose::kNo;
  return matrices.conjugated ? clblast::Transpose::kConjugate : clblast::Transpose::kYes;
}

/// Calls `work` with a 1 of the element type.
template <typename Work>
StatusCode with_one(ElementType type, const Work& work) {
  if (type.scalar == Scalar::f64) return type.complex ? work(std::complex{1.0}) : work(1.0);
  return type.complex ? work(std::complex{1.0F}) : work(1.0F);
}

StatusCode gemm_batched(ElementType type, const Product& p, Operands memory, cl_command_queue queue,
                        cl_event* done) {
  return with_one(type, [&]<typename T>(T one) {
    return clblast::GemmStridedBatched(
        order, form_of(p.b), form_of(p.a), p.columns, p.rows, p.inner, one,  //
        memory.b, p.b.start.offset, p.b.pitch, p.b.stride,                   //
        memory.a, p.a.start.offset, p.a.pitch, p.a.stride, T{},              //
        memory.c, p.c.start.offset, p.c.pitch, p.c.stride, p.blocks, &queue, done);
  });
}

StatusCode gemm(ElementType type, const Product& p, Operands memory, cl_mem workspace,
                cl_command_queue queue, cl_event* done) {
  return with_one(type, [&]<typename T>(T one) {
    return clblast::Gemm(order, form_of(p.b), form_of(p.a), p.columns, p.rows, p.inner, one,  //
                         memory.b, p.b.start.offset, p.b.pitch,                               //
                         memory.a, p.a.start.offset, p.a.pitch, T{},                          //
                         memory.c, p.c.start.offset, p.c.pitch, &queue, done, workspace);
  });
}

void check_status(std::string_view action, StatusCode status) {
  if (status == StatusCode::kSuccess) return;
  const auto code = static_cast<int>(status);
  throw DeviceError(fmt::format("CLBlast failed to {}: status {}", action, code), code);
}

std::unordered_map<std::string, std::size_t> tuning_of(const std::string& kernel,
                                                       const Device& device, ElementType type) {
  using enum clblast::Precision;
  const auto precision = type.scalar == Scalar::f64 ? (type.complex ? kComplexDouble : kDouble)
                                                    : (type.complex ? kComplexSingle : kSingle);
  std::unordered_map<std::string, std::size_t> parameters;
  check_status("look up its tuning",
               clblast::RetrieveParameters(device.id, kernel, precision, parameters));
  return parameters;
}

/// CLBlast takes no wait list, so a barrier holds its kernels back.
template <typename Call>
void enqueue_after_barrier(Chain& chain, const Call& call) {
  chain.enqueue("wait for a product's operands", [&](cl_command_queue queue, cl_uint count,
                                                     const cl_event* wait, cl_event* done) {
    // With an empty list it would wait for everything in the queue.
    const cl_int status =
        count > 0 ? clEnqueueBarrierWithWaitList(queue, count, wait, nullptr) : CL_SUCCESS;
    if (status == CL_SUCCESS) check_status("multiply", call(queue, done));
    return status;
  });
}

}  // namespace

Blas::Blas(const Engine::State& engine, ElementType type) : engine_(engine), type_(type) {
  const Device& device = engine.device;
  check_precision(type.scalar, device.limits);
  constexpr std::array groups{std::array{"XgemmDirect", "MDIMCD", "NDIMCD"},
                              std::array{"Xgemm", "MDIMC", "NDIMC"},
                              std::array{"Copy", "COPY_DIMX", "COPY_DIMY"},
                              std::array{"Pad", "PAD_DIMX", "PAD_DIMY"},
                              std::array{"Transpose", "TRA_DIM", "TRA_DIM"},
                              std::array{"Padtranspose", "PADTRA_TILE", "PADTRA_TILE"}};
  const std::size_t allowed = engine.capabilities.promised.max_group_size;
  for (const auto& [kernel, width, height] : groups) {
    const auto tuning = tuning_of(kernel, device, type);
    const std::size_t needed = tuning.at(width) * tuning.at(height);
    if (needed <= allowed) continue;
    throw Unsupported(fmt::format("CLBlast needs {} work-items in a group, but {} allows {}",
                                  needed, device.name, allowed));
  }
}

// From this size GemmStridedBatched changes kernels. It then ignores the offset and the stride of
// any operand that it does not copy, and still reports success. The size is looked up each time,
// since a program may retune CLBlast.
bool Blas::is_batched(const Product& product) const {
  const std::size_t side =
      tuning_of("GemmRoutine", engine_.device, type_).at("XGEMM_MIN_INDIRECT_SIZE");
  return product.rows * product.columns * product.inner < side * side * side;
}

/// For the worst case, in which offsets make Gemm copy all three operands.
std::size_t Blas::workspace_bytes(const Product& product) const {
  cl_command_queue queue = engine_.queue.get();
  std::size_t bytes = 0;
  check_status("size its workspace", with_one(type_, [&]<typename T>(T) {
                 const auto& [blocks, rows, columns, inner, a, b, c] = product;
                 return clblast::GemmTempBufferSize<T>(order, form_of(b), form_of(a), columns, rows,
                                                       inner, 1, b.pitch, 1, a.pitch, 1, c.pitch,
                                                       &queue, bytes);
               }));
  return bytes;
}

void Blas::prepare(const Product& product) const {
  const bool batched = is_batched(product);
  // Its cache of programs belongs to the process, and two threads must not both fill one entry.
  static std::mutex building;
  const std::scoped_lock lock(building);
  // A routine builds its program before it reads its arguments, and refuses these in silence.
  Product empty = product;
  empty.rows = 0;
  const StatusCode status = batched ? gemm_batched(type_, empty, {}, engine_.queue, nullptr)
                                    : gemm(type_, empty, {}, nullptr, engine_.queue, nullptr);
  if (status != StatusCode::kInvalidDimension) check_status("build its kernels", status);
}

void Blas::multiply(Chain& chain, Product product, const Arguments& arguments) {
  const auto resolve = [&](Matrices& operand) {
    const Address start = arguments.locate(operand.start);
    operand.start.offset = start.first_byte / type_.bytes();
    return start.memory;
  };
  const Operands operands{resolve(product.a), resolve(product.b), resolve(product.c)};
  if (is_batched(product)) {
    enqueue_after_barrier(chain, [&](cl_command_queue queue, cl_event* done) {
      return gemm_batched(type_, product, operands, queue, done);
    });
    return;
  }
  workspace_.lend(engine_, workspace_bytes(product), chain, [&](cl_mem workspace) {
    for (std::size_t block = 0; block < product.blocks; ++block) {
      enqueue_after_barrier(chain, [&](cl_command_queue queue, cl_event* done) {
        return gemm(type_, product.block(block), operands, workspace, queue, done);
      });
    }
  });
}

void check_reach(const Engine::State& engine, std::string_view purpose, std::size_t elements,
                 ElementType type) {
  if (elements > most_elements) {
    throw Unsupported(
        fmt::format("{} needs {} elements, but CLBlast can address only {}: split the batch",
                    purpose, elements, most_elements));
  }
  engine.check_allocation(purpose, elements * type.bytes());
}

}  // namespace papilio::detail::monarch
