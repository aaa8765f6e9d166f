# Without libFuzzer the targets are listed only so that the linter sees them.
add_library(papilio_fuzz_entry OBJECT target.cpp)
target_link_libraries(papilio_fuzz_entry PUBLIC papilio_internals)

foreach(name cache case npy planner text weights)
  if(PAPILIO_SANITIZE MATCHES fuzzer)
    add_executable(papilio_fuzz_${name} ${name}.cpp)
    target_link_options(papilio_fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(papilio_fuzz_${name} OBJECT ${name}.cpp)
  endif()
  target_link_libraries(papilio_fuzz_${name} PRIVATE papilio_fuzz_entry)
endforeach()
target_link_libraries(papilio_fuzz_case PRIVATE papilio_tools)
