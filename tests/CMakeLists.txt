find_package(doctest REQUIRED)

add_library(papilio_test_main STATIC support/main.cpp)
target_link_libraries(papilio_test_main PUBLIC doctest::doctest)

add_executable(papilio_tests
  support/devices.cpp support/random_problems.cpp support/share.cpp
  transforms/checks.cpp
  transforms/butterfly.cpp transforms/fft.cpp transforms/hadamard.cpp transforms/huge.cpp
  transforms/large.cpp transforms/layouts.cpp transforms/lengths.cpp transforms/random.cpp
  transforms/real.cpp transforms/small_devices.cpp
  transforms/trigonometric.cpp transforms/write_back.cpp transforms/gradients.cpp
  runtime/arguments.cpp runtime/cache.cpp runtime/devices.cpp runtime/host_data.cpp runtime/lifetimes.cpp
  runtime/ordering.cpp runtime/planes.cpp runtime/programs.cpp runtime/relay.cpp runtime/scratch.cpp
  runtime/layers.cpp runtime/optimizers.cpp runtime/tensors.cpp)
target_sources(papilio_tests PRIVATE
  transforms/monarch.cpp transforms/monarch_large.cpp
  runtime/monarch.cpp)
target_sources(papilio_tests PRIVATE support/embedded.cpp transforms/embed.cpp)
target_sources(papilio_tests PRIVATE
  transforms/convolution.cpp
  runtime/filters.cpp transforms/hooks.cpp runtime/hooks.cpp)
target_sources(papilio_tests PRIVATE transforms/isolation.cpp)
target_link_libraries(papilio_tests PRIVATE clblast)
target_include_directories(papilio_tests PRIVATE .)
target_link_libraries(papilio_tests PRIVATE
  papilio_checks papilio_test_main Threads::Threads)

# One entry per suite, so that they run side by side. The suites huge, fuzz,
# fuzz-layers, fuzz-convolutions and fuzz-hooks run only by hand. PAPILIO_SHARD gives a process its
# share of one:
#   PAPILIO_SHARD=0/16 papilio_tests --test-suite=fuzz --no-skip
foreach(suite cache convolution embed hooks isolation relay
              checks large
              fft lengths real trigonometric layouts random small-devices butterfly write-back
              gradients hadamard monarch optimizers runtime locale two-devices no-platform)
  add_test(NAME ${suite} COMMAND papilio_tests --test-suite=${suite} --no-skip)
  set_tests_properties(${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
set_tests_properties(two-devices PROPERTIES ENVIRONMENT "POCL_DEVICES=pthread pthread")
set(no_drivers ${CMAKE_CURRENT_BINARY_DIR}/no-drivers)
file(MAKE_DIRECTORY ${no_drivers})
set_tests_properties(no-platform PROPERTIES ENVIRONMENT_MODIFICATION
                     "OCL_ICD_VENDORS=set:${no_drivers};OCL_ICD_FILENAMES=unset:")

add_test(NAME german COMMAND localedef --inputfile=de_DE --charmap=UTF-8 ./de_DE.UTF-8)
set_tests_properties(german PROPERTIES FIXTURES_SETUP german)
set_tests_properties(locale PROPERTIES FIXTURES_REQUIRED german
                     ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})

add_executable(papilio_allocations runtime/allocations.cpp)
target_link_libraries(papilio_allocations PRIVATE papilio::papilio papilio_test_main)
add_test(NAME allocations COMMAND papilio_allocations)

add_subdirectory(adapters)
add_subdirectory(c)
add_subdirectory(devices)
add_subdirectory(docs)
if(TARGET papilio_clfft)
  add_subdirectory(clfft)
endif()
add_subdirectory(factors)
add_subdirectory(faults)
add_subdirectory(fit)
add_subdirectory(package)
add_subdirectory(plan)
add_subdirectory(streaming)
add_subdirectory(tune)
if(PAPILIO_BUILD_TOOLS)
  add_subdirectory(cli)
  add_subdirectory(fuzz EXCLUDE_FROM_ALL)
endif()
