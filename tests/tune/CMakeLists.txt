add_executable(papilio_tune_tests ../faults/driver.cpp)
set_target_properties(papilio_tune_tests PROPERTIES ENABLE_EXPORTS ON)
target_include_directories(papilio_tune_tests PRIVATE ..)
target_link_libraries(papilio_tune_tests PRIVATE
  papilio_internals papilio_test_main ${CMAKE_DL_LIBS})

foreach(suite checks plans search store)
  target_sources(papilio_tune_tests PRIVATE ${suite}.cpp)
  add_test(NAME tune.${suite} COMMAND papilio_tune_tests --source-file=*/${suite}.cpp)
  set_tests_properties(tune.${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

set_property(DIRECTORY ${PROJECT_SOURCE_DIR} APPEND PROPERTY
             TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/no_winners.cmake)
