find_package(doctest REQUIRED)

add_library(papilio_cli_harness OBJECT harness.cpp)
target_link_libraries(papilio_cli_harness PUBLIC papilio_tools doctest::doctest)
target_compile_definitions(papilio_cli_harness PRIVATE PAPILIO_PROGRAM="$<TARGET_FILE:papilio_cli>")

add_executable(papilio-cli-tests bench.cpp npy.cpp report.cpp transforms.cpp usage.cpp)
target_link_libraries(papilio-cli-tests PRIVATE papilio_cli_harness)
add_dependencies(papilio-cli-tests papilio_programs)
foreach(suite bench npy report transforms usage)
  add_test(NAME cli.${suite} COMMAND papilio-cli-tests --source-file=*/${suite}.cpp)
endforeach()

if(TARGET papilio-compare)
  target_sources(papilio-cli-tests PRIVATE compare.cpp)
  add_test(NAME cli.compare COMMAND papilio-cli-tests --source-file=*/compare.cpp)
endif()

# Not registered, since its vectors are not in the repository.
add_executable(papilio-golden golden.cpp)
target_link_libraries(papilio-golden PRIVATE papilio_cli_harness)
add_dependencies(papilio-golden papilio_cli)
