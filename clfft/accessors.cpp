// The entry points that read and change a plan's settings.

#include <algorithm>

#include "library.hpp"

using namespace papilio::clfft;

namespace {

template <typename Read>
clfftStatus get(clfftPlanHandle handle, const Read& read) {
  return guarded([&] { read(library().find(handle)->settings()); });
}

template <typename Change>
clfftStatus set(clfftPlanHandle handle, const Change& change) {
  return guarded([&] { library().find(handle)->set(change); });
}

/// clFFT's enumerations run from 1 to before their end.
template <typename Enum>
Enum checked(Enum value, Enum end) {
  require(value >= 1 && value < end, CLFFT_INVALID_ARG_VALUE);
  return value;
}

void write_sizes(const Sizes& sizes, clfftDim dimension, size_t* out) {
  size_t* first = &at(out);
  require(rank_of(dimension) <= sizes.size(), CLFFT_INVALID_ARG_INDEX);
  std::copy_n(sizes.begin(), rank_of(dimension), first);
}

auto& scale_of(auto& settings, clfftDirection direction) {
  return direction == CLFFT_FORWARD ? settings.forward_scale : settings.backward_scale;
}

}  // namespace

clfftStatus clfftGetPlanContext(clfftPlanHandle handle, cl_context* context) {
  return guarded([&] { at(context) = library().find(handle)->context(); });
}

clfftStatus clfftGetTmpBufSize(clfftPlanHandle handle, size_t* bytes) {
  return guarded([&] { at(bytes) = library().find(handle)->temporary_bytes(); });
}

// NOLINTNEXTLINE(readability-identifier-naming): clFFT exports it, though clFFT.h leaves it out.
extern "C" clfftStatus clfftLocalMemSize(clfftPlanHandle handle, cl_ulong* bytes) {
  return guarded(
      [&] { at(bytes) = library().find(handle)->context().get_device().local_memory_size(); });
}

clfftStatus clfftGetPlanPrecision(clfftPlanHandle handle, clfftPrecision* precision) {
  return get(handle, [&](const Settings& plan) { at(precision) = plan.precision; });
}

clfftStatus clfftSetPlanPrecision(clfftPlanHandle handle, clfftPrecision precision) {
  return set(handle, [&](Settings& plan) { plan.precision = checked(precision, ENDPRECISION); });
}

clfftStatus clfftGetPlanScale(clfftPlanHandle handle, clfftDirection direction, cl_float* scale) {
  return get(handle, [&](const Settings& plan) {
    at(scale) = static_cast<cl_float>(scale_of(plan, direction));
  });
}

clfftStatus clfftSetPlanScale(clfftPlanHandle handle, clfftDirection direction, cl_float scale) {
  return set(handle, [&](Settings& plan) { scale_of(plan, direction) = scale; });
}

clfftStatus clfftGetPlanBatchSize(clfftPlanHandle handle, size_t* batch) {
  return get(handle, [&](const Settings& plan) { at(batch) = plan.batch; });
}

clfftStatus clfftSetPlanBatchSize(clfftPlanHandle handle, size_t batch) {
  return set(handle, [&](Settings& plan) { plan.batch = batch; });
}

clfftStatus clfftGetPlanDim(clfftPlanHandle handle, clfftDim* dimension, cl_uint* rank) {
  return get(handle, [&](const Settings& plan) {
    at(dimension) = static_cast<clfftDim>(plan.lengths.size());
    at(rank) = *dimension;
  });
}

clfftStatus clfftSetPlanDim(clfftPlanHandle handle, clfftDim dimension) {
  return set(handle, [&](Settings& plan) {
    for (Sizes* sizes : {&plan.lengths, &plan.input.strides, &plan.output.strides})
      sizes->resize(rank_of(dimension));
  });
}

clfftStatus clfftGetPlanLength(clfftPlanHandle handle, clfftDim dimension, size_t* lengths) {
  return get(handle, [&](const Settings& plan) { write_sizes(plan.lengths, dimension, lengths); });
}

clfftStatus clfftSetPlanLength(clfftPlanHandle handle, clfftDim dimension, const size_t* lengths) {
  return set(handle, [&](Settings& plan) { plan.lengths = read_lengths(dimension, lengths); });
}

clfftStatus clfftGetPlanInStride(clfftPlanHandle handle, clfftDim dimension, size_t* strides) {
  return get(handle,
             [&](const Settings& plan) { write_sizes(plan.input.strides, dimension, strides); });
}

clfftStatus clfftSetPlanInStride(clfftPlanHandle handle, clfftDim dimension, size_t* strides) {
  return set(handle, [&](Settings& plan) { plan.input.strides = read_sizes(dimension, strides); });
}

clfftStatus clfftGetPlanOutStride(clfftPlanHandle handle, clfftDim dimension, size_t* strides) {
  return get(handle,
             [&](const Settings& plan) { write_sizes(plan.output.strides, dimension, strides); });
}

clfftStatus clfftSetPlanOutStride(clfftPlanHandle handle, clfftDim dimension, size_t* strides) {
  return set(handle, [&](Settings& plan) { plan.output.strides = read_sizes(dimension, strides); });
}

clfftStatus clfftGetPlanDistance(clfftPlanHandle handle, size_t* input, size_t* output) {
  return get(handle, [&](const Settings& plan) {
    at(input) = plan.input.distance;
    at(output) = plan.output.distance;
  });
}

clfftStatus clfftSetPlanDistance(clfftPlanHandle handle, size_t input, size_t output) {
  return set(handle, [&](Settings& plan) {
    plan.input.distance = input;
    plan.output.distance = output;
  });
}

clfftStatus clfftGetLayout(clfftPlanHandle handle, clfftLayout* input, clfftLayout* output) {
  return get(handle, [&](const Settings& plan) {
    at(input) = plan.input.layout;
    at(output) = plan.output.layout;
  });
}

clfftStatus clfftSetLayout(clfftPlanHandle handle, clfftLayout input, clfftLayout output) {
  return set(handle, [&](Settings& plan) {
    require(input < ENDLAYOUT && output < ENDLAYOUT, CLFFT_INVALID_ARG_VALUE);
    require((is_complex(input) && is_complex(output)) ||
                (input == CLFFT_REAL && is_hermitian(output)) ||
                (is_hermitian(input) && output == CLFFT_REAL),
            CLFFT_NOTIMPLEMENTED);
    plan.input.layout = input;
    plan.output.layout = output;
  });
}

clfftStatus clfftGetResultLocation(clfftPlanHandle handle, clfftResultLocation* location) {
  return get(handle, [&](const Settings& plan) { at(location) = plan.location; });
}

clfftStatus clfftSetResultLocation(clfftPlanHandle handle, clfftResultLocation location) {
  return set(handle, [&](Settings& plan) { plan.location = checked(location, ENDPLACE); });
}

clfftStatus clfftGetPlanTransposeResult(clfftPlanHandle handle, clfftResultTransposed* transposed) {
  return get(handle, [&](const Settings& plan) { at(transposed) = plan.transposed; });
}

clfftStatus clfftSetPlanTransposeResult(clfftPlanHandle handle, clfftResultTransposed transposed) {
  return set(handle, [&](Settings& plan) { plan.transposed = checked(transposed, ENDTRANSPOSED); });
}

clfftStatus clfftSetPlanCallback(clfftPlanHandle handle, const char* function, const char* source,
                                 int local_bytes, clfftCallbackType type, cl_mem* user_data,
                                 int user_data_count) {
  return set(handle, [&](Settings& plan) {
    require(function != nullptr && source != nullptr && local_bytes >= 0 && user_data_count >= 0 &&
                (type == PRECALLBACK || type == POSTCALLBACK),
            CLFFT_INVALID_ARG_VALUE);
    require(user_data_count <= 1, CLFFT_NOTIMPLEMENTED);
    (type == PRECALLBACK ? plan.input : plan.output).callback =
        Callback{function, source, static_cast<size_t>(local_bytes),
                 compute::buffer(user_data != nullptr ? *user_data : nullptr)};
  });
}
