add_executable(papilio_adapter_tests boost_compute.cpp khronos.cpp)
target_link_libraries(papilio_adapter_tests PRIVATE papilio::papilio papilio_test_main Boost::headers)
add_test(NAME adapters COMMAND papilio_adapter_tests)
