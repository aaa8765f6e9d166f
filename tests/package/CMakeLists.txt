if(BUILD_SHARED_LIBS)
  add_test(NAME package.exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh
           $<TARGET_FILE:papilio> ${PROJECT_SOURCE_DIR}/include/papilio)
endif()
