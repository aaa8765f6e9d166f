add_executable(papilio_factors_tests)
target_link_libraries(papilio_factors_tests PRIVATE
  papilio_internals papilio_reference papilio_test_main fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(papilio_factors_tests PRIVATE
  PAPILIO_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

foreach(suite constructors dense device initialize monarch saved states)
  target_sources(papilio_factors_tests PRIVATE ${suite}.cpp)
  add_test(NAME factors.${suite} COMMAND papilio_factors_tests --source-file=*/${suite}.cpp)
  set_tests_properties(factors.${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
