add_executable(papilio_plan_tests division.cpp paley.cpp schedules.cpp)
target_link_libraries(papilio_plan_tests PRIVATE
  papilio_internals papilio_test_main Boost::headers fmt::fmt)
add_test(NAME plan COMMAND papilio_plan_tests)
