# A program of its own, because it defines OpenCL's functions for the libraries that it loads.
add_executable(papilio_fault_tests driver.cpp every_call.cpp in_flight.cpp replanning.cpp)
set_target_properties(papilio_fault_tests PROPERTIES ENABLE_EXPORTS ON)
target_include_directories(papilio_fault_tests PRIVATE ..)
target_link_libraries(papilio_fault_tests PRIVATE
  papilio::papilio papilio_test_main Boost::headers ${CMAKE_DL_LIBS})
if(PAPILIO_BUILD_TOOLS)
  target_sources(papilio_fault_tests PRIVATE verify.cpp)
  target_link_libraries(papilio_fault_tests PRIVATE papilio_tools)
endif()
add_test(NAME faults COMMAND papilio_fault_tests)
