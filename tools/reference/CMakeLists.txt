add_library(papilio_reference STATIC
  accuracy.cpp butterfly.cpp convolution.cpp dft.cpp hadamard.cpp monarch.cpp trigonometric.cpp)
target_include_directories(papilio_reference
                           PUBLIC .. ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/host)
target_link_libraries(papilio_reference PRIVATE Threads::Threads)
