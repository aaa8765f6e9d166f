add_library(papilio_cli_harness OBJECT harness.cpp)
target_link_libraries(papilio_cli_harness PUBLIC papilio_tools papilio_test_main)
target_compile_definitions(papilio_cli_harness PRIVATE PAPILIO_PROGRAM="$<TARGET_FILE:papilio_cli>")

set(suites bench butterfly convolve fit fourier hadamard limits monarch npy report slabs tune
           usage verify)
if(TARGET papilio-compare)
  list(APPEND suites compare)
endif()

add_executable(papilio_cli_tests)
target_link_libraries(papilio_cli_tests PRIVATE papilio_cli_harness)
add_dependencies(papilio_cli_tests papilio_programs)

foreach(suite IN LISTS suites)
  target_sources(papilio_cli_tests PRIVATE ${suite}.cpp)
  add_test(NAME cli.${suite} COMMAND papilio_cli_tests --source-file=*/${suite}.cpp)
  set_tests_properties(cli.${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

# Not registered, since its vectors are not in the repository.
add_executable(papilio_golden golden.cpp)
target_link_libraries(papilio_golden PRIVATE papilio_cli_harness)
