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
if(TARGET CUDA::cufft)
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

add_executable(papilio-compare main.cpp ${peer_sources})
target_include_directories(papilio-compare PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(papilio-compare PRIVATE papilio_tools CLI11::CLI11 ${peer_links})
add_dependencies(papilio_programs papilio-compare)
# A run path into the CUDA toolkit would also pick its libOpenCL over the system's.
set_target_properties(papilio-compare PROPERTIES SKIP_BUILD_RPATH ON)
