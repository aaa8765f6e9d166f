add_executable(papilio_c_tests allocations.cpp)
target_link_libraries(papilio_c_tests PRIVATE papilio_internals papilio_reference papilio_test_main)

foreach(suite calls engines errors layers limits problems tune weights)
  target_sources(papilio_c_tests PRIVATE ${suite}.cpp)
  add_test(NAME c.${suite} COMMAND papilio_c_tests --source-file=*/${suite}.cpp)
  set_tests_properties(c.${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

add_executable(papilio_c99_test c99.c)
target_link_libraries(papilio_c99_test PRIVATE papilio::papilio m)
target_compile_options(papilio_c99_test PRIVATE -Werror -pedantic -Wstrict-prototypes)
set_target_properties(papilio_c99_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
add_test(NAME c.c99 COMMAND papilio_c99_test)
