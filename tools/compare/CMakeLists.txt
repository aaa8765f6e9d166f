# papilio-compare holds whichever peers are installed, and is not built without one.

# NAME.cpp defines NAME_library(). The other arguments are what it links.
macro(add_peer name)
  list(APPEND peer_names ${name})
  list(APPEND peer_links ${ARGN})
endmacro()

find_path(VKFFT_INCLUDE_DIR vkFFT.h PATH_SUFFIXES vkFFT VkFFT)
if(VKFFT_INCLUDE_DIR)
  add_library(vkfft INTERFACE IMPORTED)
  target_include_directories(vkfft INTERFACE ${VKFFT_INCLUDE_DIR})
  add_peer(vkfft vkfft)
endif()

find_package(clFFT QUIET)
if(clFFT_FOUND)
  add_peer(clfft clFFT)
endif()

find_library(FFTW_THREADS_LIBRARY fftw3_threads)
if(FFTW_THREADS_LIBRARY)
  add_peer(fftw fftw3_threads fftw3f_threads fftw3 fftw3f)
endif()

find_package(CUDAToolkit QUIET)
if(TARGET CUDA::cufft AND CUDAToolkit_NVCC_EXECUTABLE)
  # One small kernel, which the driver finishes for any card, does not need CUDA as a language.
  add_custom_command(OUTPUT cuda_step.o
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++17 -Xcompiler=-fPIC -I${PROJECT_SOURCE_DIR}/tools
            -c ${CMAKE_CURRENT_SOURCE_DIR}/cuda_step.cu -o cuda_step.o
    DEPENDS cuda_step.cu step.cl step.hpp step_in_cpp.hpp VERBATIM)
  set(cuda_objects cuda_step.o)
  add_peer(cufft CUDA::cufft CUDA::cudart_static)
endif()

message(STATUS "Peers for papilio-compare: ${peer_names}")
if(NOT peer_names)
  return()
endif()

list(TRANSFORM peer_names APPEND ".cpp" OUTPUT_VARIABLE peer_sources)
list(TRANSFORM peer_names APPEND "_library()" OUTPUT_VARIABLE peer_calls)
list(JOIN peer_calls "," peer_calls)
file(CONFIGURE OUTPUT found_peers.hpp CONTENT "#define PAPILIO_PEERS ${peer_calls}\n")

embed_opencl(step.cl)

add_executable(papilio-compare main.cpp convolution_job.cpp host_peer.cpp opencl_peer.cpp peer.cpp
  papilio_c.cpp papilio_host.cpp ${peer_sources} ${cuda_objects})
target_include_directories(papilio-compare PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(papilio-compare
  PRIVATE papilio_tools Boost::headers CLI11::CLI11 Threads::Threads ${peer_links})
add_dependencies(papilio_programs papilio-compare)
# A run path into the CUDA toolkit would also pick its libOpenCL over the system's.
set_target_properties(papilio-compare PROPERTIES SKIP_BUILD_RPATH ON)
