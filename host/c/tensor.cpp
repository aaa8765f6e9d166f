#include "c/handles.hpp"

using namespace papilio;
using namespace papilio::c;

struct papilio_tensor {
  Tensor tensor;
};

papilio_status papilio_tensor_create(const papilio_engine* engine, papilio_type type, size_t count,
                                     papilio_tensor** tensor, papilio_error** error) {
  return produce("tensor", tensor, error, [&] {
    return new papilio_tensor{Tensor(engine_of(engine), type_of("type", type), count)};
  });
}

papilio_status papilio_tensor_from_host(const papilio_engine* engine, papilio_host_input values,
                                        papilio_type scalar, papilio_tensor** tensor,
                                        papilio_error** error) {
  return produce("tensor", tensor, error, [&] {
    return new papilio_tensor{
        Tensor(engine_of(engine), to_cpp("values", values), scalar_of("scalar", scalar))};
  });
}

void papilio_tensor_destroy(papilio_tensor* tensor) { delete tensor; }

papilio_buffer papilio_tensor_buffer(const papilio_tensor* tensor) {
  return papilio_at(tensor != nullptr ? static_cast<Buffer>(tensor->tensor).memory : nullptr, 0);
}

papilio_status papilio_tensor_write(papilio_tensor* tensor, papilio_host_input values,
                                    papilio_error** error) {
  return guarded(error, [&] { required("tensor", tensor).tensor.write(to_cpp("values", values)); });
}

papilio_status papilio_tensor_read(const papilio_tensor* tensor, papilio_host_output values,
                                   papilio_error** error) {
  return guarded(error, [&] { required("tensor", tensor).tensor.read(to_cpp("values", values)); });
}
