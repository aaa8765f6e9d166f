#include <cstdint>

#include "allocations.hpp"
#include "rig.hpp"

namespace papilio::test {
namespace {

const std::size_t length = 4;
const papilio_fourier small{.rank = 1, .shape = &length};

TEST_CASE_FIXTURE(Rig, "a bad field is named, and the result is left alone") {
  const auto refusal = [&](const papilio_fourier& problem,
                           const papilio_plan_options& options = {}) {
    papilio_plan* none = nullptr;
    std::string message = failure(papilio_plan_fourier, engine, &problem, &options, &none);
    CHECK(none == nullptr);
    return message;
  };
  const auto with = [](auto papilio_fourier::*field, auto value) {
    papilio_fourier problem = small;
    problem.*field = value;
    return problem;
  };
  using F = papilio_fourier;
  const int axis = 0;
  CHECK(refusal(with(&F::kind, 4)) == invalid("kind is 4, but must be from 0 to 3"));
  CHECK(refusal(with(&F::norm, -1)) == invalid("norm is -1, but must be from 0 to 2"));
  CHECK(refusal(with(&F::scalar, PAPILIO_COMPLEX_F32)).starts_with(invalid("scalar is 4")));
  CHECK(refusal(with(&F::shape, nullptr)) == invalid("shape is null"));
  CHECK(refusal(with(&F::rank, SIZE_MAX)).ends_with("more than memory holds"));
  CHECK(refusal(with(&F::axis_count, 1UL)) == invalid("axes is null"));
  CHECK(refusal(with(&F::axes, &axis)) == invalid("axes is set, but its count is zero"));
  CHECK(refusal(with(&F::type, 2)).starts_with(invalid("type is set")));
  CHECK(
      refusal({.kind = PAPILIO_DCT, .real_input = true}).starts_with(invalid("real_input is set")));
  CHECK(
      refusal(small, {.tuning = {.write_back = 5}}).starts_with(invalid("tuning.write_back is 5")));
  CHECK(refusal(small, {.tuning = {.lanes = 3}}).find("lanes") != std::string::npos);
  CHECK(refusal(small, {.hooks = {.store = {.parameter_count = 1}}}) ==
        invalid("hooks.store.parameters is null"));
  CHECK(refusal({}).starts_with(invalid("shape")));

  // A field of a later version is refused, not ignored.
  CHECK(refusal({.reserved = {0, 1}}).starts_with("2: problem.reserved is not zero"));
  CHECK(refusal(small, {.tuning = {.reserved = {1}}}).starts_with("2: tuning.reserved"));
}

TEST_CASE_FIXTURE(Rig, "a bad argument is named") {
  papilio_plan* none = nullptr;
  CHECK(failure(papilio_plan_fourier, nullptr, &small, nullptr, &none) ==
        invalid("engine is null"));
  CHECK(failure(papilio_plan_fourier, engine, nullptr, nullptr, &none) ==
        invalid("problem is null"));
  CHECK(failure(papilio_plan_fourier, engine, &small, nullptr, nullptr) == invalid("plan is null"));
  CHECK(failure(papilio_spectrum_shape, &small, Sizes(1).data()) ==
        invalid("kind must be PAPILIO_RFFT"));
  CHECK(failure(papilio_save_factors, "w", nullptr) == invalid("factors is null"));

  const auto fft = plan(small);
  const Array data = zeros(8);
  cl_event event = nullptr;
  papilio_call call{.event = &event};
  CHECK(failure(papilio_forward, nullptr, queue, data, data, &call) == invalid("plan is null"));
  CHECK(failure(papilio_forward, fft, nullptr, data, data, &call) == invalid("queue is null"));
  CHECK(failure(papilio_forward, fft, queue, data, papilio_buffer{}, &call) ==
        invalid("out is a null buffer"));
  CHECK(failure(papilio_convolve, fft, queue, nullptr, data, data, &call) ==
        invalid("plan is a transform: run it with papilio_forward"));
  call.wait_count = 1;
  CHECK(failure(papilio_forward, fft, queue, data, data, &call) == invalid("call.wait is null"));
  CHECK(event == nullptr);

  Floats values(8);
  CHECK(failure(papilio_forward_host, fft, papilio_host_input{nullptr, 4}, output(values)) ==
        invalid("in is null"));
  CHECK(failure(papilio_forward_host, fft, input(values), papilio_host_output{.type = 8})
            .starts_with(invalid("out.type is 8")));
  // In bytes, this count wraps round to the right one.
  const papilio_host_input huge{values.data(), SIZE_MAX / 8 + 5, PAPILIO_COMPLEX_F32};
  CHECK(
      failure(papilio_forward_host, fft, huge, output(values)).ends_with("more than memory holds"));
}

TEST_CASE_FIXTURE(Rig, "a message is whole, however long") {
  const std::string name(5000, 'x');
  const std::string source = "float2 f(float2 z, ulong i) { return " + name + "; }";
  const papilio_plan_options options{.hooks = {.load = {source.c_str(), "f"}}};
  papilio_plan* none = nullptr;
  const std::string message = failure(papilio_plan_fourier, engine, &small, &options, &none);
  CHECK(message.starts_with(invalid("hooks do not compile")));
  CHECK(message.find(name) != std::string::npos);
}

TEST_CASE("OpenCL's own status is passed on") {
  const papilio_limits boundless{.max_allocation_bytes = SIZE_MAX};
  const papilio_engine_options options{.limits = &boundless};
  const auto engine = make<papilio_engine>(papilio_engine_create, &options);
  papilio_tensor* none = nullptr;
  papilio_error* error = nullptr;
  REQUIRE(papilio_tensor_create(engine, PAPILIO_F64, 1UL << 40, &none, &error) ==
          PAPILIO_DEVICE_ERROR);
  CHECK(Owned(error)->opencl_status == CL_INVALID_BUFFER_SIZE);
}

TEST_CASE("a file that cannot be written is a failure") {
  const auto factors = make<papilio_factors>(papilio_hadamard_factors, 4UL, 0, 0);
  CHECK(failure(papilio_save_factors, "/dev/full", factors).starts_with("5: cannot write"));
}

TEST_CASE("memory may run out at any allocation, even that of an error, and nothing leaks") {
  for (const auto& [in_size, with_memory] :
       {std::pair(8UL, PAPILIO_OK), {0, PAPILIO_INVALID_ARGUMENT}}) {
    const papilio_butterfly layer{.in_size = in_size, .bias = true};
    papilio_status status = PAPILIO_OUT_OF_MEMORY;
    std::size_t limit = 0;
    for (; status == PAPILIO_OUT_OF_MEMORY; ++limit) {
      papilio_factors* factors = nullptr;
      papilio_error* error = nullptr;
      bool explained = false;
      bool leaked = false;
      {
        const Allocations allocations(limit);
        status = papilio_initialize(&layer, PAPILIO_INIT_RANDN, 0, &factors, &error);
        explained = error != nullptr && error->status == status && error->message[0] != 0;
        papilio_free(factors);
        papilio_free(error);
        leaked = allocations.made != allocations.freed;
      }
      CHECK(explained == (status != PAPILIO_OK));
      CHECK_FALSE(leaked);
    }
    CHECK(status == with_memory);
    CHECK(limit > 2);
  }
}

}  // namespace
}  // namespace papilio::test
