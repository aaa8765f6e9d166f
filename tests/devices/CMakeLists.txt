# What the scripts in this folder run. None of it is a test by itself.
target_sources(papilio_tests PRIVATE shapes.cpp specimens.cpp)

add_library(papilio_shim MODULE shim.cpp)
target_link_libraries(papilio_shim PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})

add_executable(papilio_write_kernels specimens.cpp write_kernels.cpp)
target_include_directories(papilio_write_kernels PRIVATE ..)
target_link_libraries(papilio_write_kernels PRIVATE papilio_internals)

# The part of papilio_tests that tests the runtime, which is all that a sanitizer needs built.
get_target_property(sources papilio_tests SOURCES)
list(FILTER sources INCLUDE REGEX "^(runtime|support)/")
list(FILTER sources EXCLUDE REGEX "random_|embedded")
list(TRANSFORM sources PREPEND ../)
add_executable(papilio_host_tests EXCLUDE_FROM_ALL ${sources})
target_include_directories(papilio_host_tests PRIVATE ..)
get_target_property(libraries papilio_tests LINK_LIBRARIES)
target_link_libraries(papilio_host_tests PRIVATE ${libraries})

# These builds are thrown away, and most of their time would go to reading the same headers.
if(PAPILIO_SANITIZE)
  foreach(target papilio papilio_checks papilio_host_tests)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <complex> <filesystem> <future> <map> <variant> <fmt/format.h>
      <boost/compute/command_queue.hpp>)
  endforeach()
endif()
