target_sources(papilio PRIVATE array.cpp npy.cpp npy_convert.cpp npy_header.cpp output_file.cpp)
