find_package(CLI11 REQUIRED)

# Writes the file as a string literal, to NAME.inc in the binary directory.
function(embed_opencl path)
  cmake_path(GET path FILENAME name)
  file(READ ${path} source)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"cl(@source@)cl\"" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endfunction()

embed_opencl(bench/testbed.cl)

# What both programs and their tests are made of.
add_library(papilio_tools STATIC
  cli/butterfly.cpp cli/butterfly_layer.cpp cli/draft_removal.cpp cli/slabs.cpp
  bench/bench.cpp bench/case.cpp bench/chart.cpp bench/checker.cpp bench/dense_library.cpp
  bench/json.cpp bench/operations.cpp bench/papilio_library.cpp bench/suites.cpp bench/table.cpp
  bench/butterfly_operations.cpp bench/fourier_operations.cpp bench/hadamard_operations.cpp
  bench/convolution_operations.cpp bench/families.cpp bench/window_operations.cpp
  bench/monarch_operations.cpp bench/testbed.cpp bench/training_job.cpp bench/trial.cpp)
target_sources(papilio_tools PRIVATE
  verify/case.cpp verify/listed.cpp verify/report.cpp verify/runner.cpp verify/sections.cpp
  verify/settings.cpp verify/suites.cpp verify/text.cpp verify/verify.cpp)
target_include_directories(papilio_tools PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(papilio_tools INTERFACE PAPILIO_VERSION="${PROJECT_VERSION}")
target_link_libraries(papilio_tools
  PUBLIC papilio_checks papilio_internals papilio_reference fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE Boost::headers clblast Threads::Threads)

add_executable(papilio_cli cli/convolve.cpp cli/fit.cpp cli/fourier.cpp cli/hadamard.cpp
  cli/inspect.cpp cli/main.cpp cli/tune.cpp)
set_target_properties(papilio_cli PROPERTIES OUTPUT_NAME papilio)
target_link_libraries(papilio_cli PRIVATE papilio_tools CLI11::CLI11)
if(PAPILIO_INSTALL)
  install(TARGETS papilio_cli)
endif()

# The programs without the tests.
add_custom_target(papilio_programs DEPENDS papilio_cli)
add_subdirectory(compare)
