add_executable(papilio_plan_tests
  division.cpp footprint.cpp limits.cpp paley.cpp properties.cpp schedules.cpp ../support/share.cpp)
target_include_directories(papilio_plan_tests PRIVATE ..)
target_link_libraries(papilio_plan_tests PRIVATE papilio_checks papilio_test_main)
add_test(NAME plan COMMAND papilio_plan_tests)
