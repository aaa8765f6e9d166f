add_executable(papilio_fit_tests matrices.cpp)
target_link_libraries(papilio_fit_tests PRIVATE papilio::papilio papilio_reference papilio_test_main)

foreach(suite arguments closed_form descent)
  target_sources(papilio_fit_tests PRIVATE ${suite}.cpp)
  add_test(NAME fit.${suite} COMMAND papilio_fit_tests --source-file=*/${suite}.cpp)
  set_tests_properties(fit.${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
