// The entry points that make, bake, run and destroy plans.

#include <span>

#include "library.hpp"

using namespace papilio::clfft;

namespace {

template <typename Handle>
Handle property_of(cl_command_queue queue, cl_command_queue_info property) {
  Handle value = nullptr;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): OpenCL's handles are pointers.
  const cl_int status = clGetCommandQueueInfo(queue, property, sizeof(value), &value, nullptr);
  require(status == CL_SUCCESS, CLFFT_INVALID_COMMAND_QUEUE);
  return value;
}

/// That of the only queue, which must be of the plan's context.
cl_device_id device_of(const Plan& plan, cl_uint queue_count, const cl_command_queue* queues) {
  require(queue_count <= 1, CLFFT_NOTIMPLEMENTED);
  require(queue_count == 1 && queues != nullptr, CLFFT_INVALID_COMMAND_QUEUE);
  require(property_of<cl_context>(*queues, CL_QUEUE_CONTEXT) == plan.context().get(),
          CLFFT_INVALID_CONTEXT);
  return property_of<cl_device_id>(*queues, CL_QUEUE_DEVICE);
}

}  // namespace

clfftStatus clfftSetup(const clfftSetupData* data) {
  return guarded(
      [&] { library().set_up(data != nullptr && (data->debugFlags & CLFFT_DUMP_PROGRAMS) != 0); });
}

clfftStatus clfftTeardown() {
  return guarded([] { library().tear_down(); });
}

clfftStatus clfftGetVersion(cl_uint* major, cl_uint* minor, cl_uint* patch) {
  return guarded([&] {
    at(major) = 2;
    at(minor) = 12;
    at(patch) = 2;
  });
}

clfftStatus clfftCreateDefaultPlan(clfftPlanHandle* handle, cl_context context, clfftDim dimension,
                                   const size_t* lengths) {
  return guarded([&] {
    clfftPlanHandle& result = at(handle);
    result = library().add(context, Settings(read_lengths(dimension, lengths)));
  });
}

clfftStatus clfftCopyPlan(clfftPlanHandle* copy, cl_context context, clfftPlanHandle original) {
  return guarded([&] {
    clfftPlanHandle& result = at(copy);
    result = library().add(context, library().find(original)->settings());
  });
}

clfftStatus clfftDestroyPlan(clfftPlanHandle* handle) {
  return guarded([&] {
    library().destroy(at(handle));
    *handle = 0;
  });
}

clfftStatus clfftBakePlan(clfftPlanHandle handle, cl_uint queue_count, cl_command_queue* queues,
                          void(CL_CALLBACK* notify)(clfftPlanHandle, void*), void* user_data) {
  return guarded([&] {
    const auto plan = library().find(handle);
    require(notify == nullptr && user_data == nullptr, CLFFT_NOTIMPLEMENTED);
    plan->bake(queue_count == 0 ? plan->context().get_device().id()
                                : device_of(*plan, queue_count, queues));
  });
}

clfftStatus clfftEnqueueTransform(clfftPlanHandle handle, clfftDirection direction,
                                  cl_uint queue_count, cl_command_queue* queues, cl_uint wait_count,
                                  const cl_event* wait, cl_event* done, cl_mem* inputs,
                                  cl_mem* outputs, cl_mem temporary) {
  return guarded([&] {
    const auto plan = library().find(handle);
    require(wait_count == 0 || wait != nullptr, CLFFT_INVALID_EVENT_WAIT_LIST);
    const auto baked = plan->bake(device_of(*plan, queue_count, queues));
    const papilio::Event event =
        baked->enqueue(direction, *queues, inputs, outputs, std::span(wait, wait_count), temporary,
                       done != nullptr);
    if (done == nullptr) return;
    *done = event;
    clRetainEvent(*done);
  });
}
