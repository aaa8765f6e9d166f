find_package(doctest REQUIRED)

add_library(papilio_test_main STATIC support/main.cpp)
target_link_libraries(papilio_test_main PUBLIC doctest::doctest)

add_executable(papilio_tests
  support/checks.cpp support/devices.cpp support/guarded_array.cpp support/values.cpp
  transforms/butterfly.cpp transforms/fft.cpp transforms/hadamard.cpp transforms/large.cpp
  transforms/small_devices.cpp transforms/write_back.cpp
  runtime/arguments.cpp runtime/devices.cpp runtime/host_data.cpp runtime/lifetimes.cpp
  runtime/ordering.cpp runtime/programs.cpp)
target_include_directories(papilio_tests PRIVATE . ${PROJECT_SOURCE_DIR}/host)
target_compile_definitions(papilio_tests PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(papilio_tests PRIVATE
  papilio::papilio papilio_reference papilio_test_main Boost::headers fmt::fmt Threads::Threads)

# One entry per suite, so that they run side by side. "large" runs only by hand:
#   papilio_tests --test-suite=large --no-skip
foreach(suite fft small-devices butterfly write-back hadamard runtime two-devices no-platform)
  add_test(NAME ${suite} COMMAND papilio_tests --test-suite=${suite} --no-skip)
  set_tests_properties(${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
set_tests_properties(two-devices PROPERTIES ENVIRONMENT "POCL_DEVICES=pthread pthread")
set(no_drivers ${CMAKE_CURRENT_BINARY_DIR}/no-drivers)
file(MAKE_DIRECTORY ${no_drivers})
set_tests_properties(no-platform PROPERTIES ENVIRONMENT_MODIFICATION
                     "OCL_ICD_VENDORS=set:${no_drivers};OCL_ICD_FILENAMES=unset:")

add_subdirectory(plan)
if(PAPILIO_BUILD_TOOLS)
  add_subdirectory(cli)
endif()
