add_executable(papilio_plan_tests division.cpp paley.cpp schedules.cpp)
target_include_directories(papilio_plan_tests PRIVATE ${PROJECT_SOURCE_DIR}/host)
target_compile_definitions(papilio_plan_tests PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(papilio_plan_tests PRIVATE
  papilio::papilio papilio_test_main Boost::headers fmt::fmt)
add_test(NAME plan COMMAND papilio_plan_tests)
