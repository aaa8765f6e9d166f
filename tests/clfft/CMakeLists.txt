add_executable(papilio_clfft_tests
  ../../tools/checks/array_layout.cpp ../../tools/checks/values.cpp
  callbacks.cpp layouts.cpp plans.cpp rig.cpp running.cpp)
target_include_directories(papilio_clfft_tests PRIVATE ..)
target_link_libraries(papilio_clfft_tests PRIVATE papilio_clfft papilio::papilio papilio_reference
                      papilio_test_main Boost::headers fmt::fmt Threads::Threads)

foreach(suite callbacks layouts plans running two-devices)
  add_test(NAME clfft.${suite} COMMAND papilio_clfft_tests --test-suite=${suite} --no-skip)
  set_tests_properties(clfft.${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
set_tests_properties(clfft.two-devices PROPERTIES ENVIRONMENT "POCL_DEVICES=pthread pthread")

# Programs that were built against clFFT itself.
function(add_program_test name)
  add_test(NAME clfft.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs.sh
                                      $<TARGET_FILE:papilio_clfft> ${name})
  set_tests_properties(clfft.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()
add_program_test(client)
add_program_test(gpyfft)
add_program_test(exports)
