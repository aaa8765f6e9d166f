target_sources(papilio PRIVATE
  array.cpp input_file.cpp npy.cpp npy_header.cpp output_file.cpp printable.cpp safetensors.cpp
  stored_array.cpp tensor_file.cpp)
