# libclFFT.so.2 takes its types from clFFT's own header, and is not built without it.
find_path(CLFFT_INCLUDE_DIR clFFT.h)
if(NOT CLFFT_INCLUDE_DIR)
  message(STATUS "There is no clFFT.h, so libclFFT.so.2 will not be built")
  return()
endif()
include(GNUInstallDirs)

add_library(papilio_clfft SHARED
  accessors.cpp baked.cpp callback.cpp library.cpp lifecycle.cpp plan.cpp route.cpp settings.cpp
  status.cpp)
target_include_directories(papilio_clfft SYSTEM PUBLIC ${CLFFT_INCLUDE_DIR})
target_link_libraries(papilio_clfft PUBLIC OpenCL::OpenCL
                      PRIVATE papilio::papilio Boost::headers fmt::fmt Threads::Threads)
target_link_options(papilio_clfft PRIVATE LINKER:--no-undefined
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# A folder of its own keeps it from programs that did not ask for it.
set_target_properties(papilio_clfft PROPERTIES
  OUTPUT_NAME clFFT
  SOVERSION 2
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/clfft
  INSTALL_RPATH $ORIGIN/../..
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
install(TARGETS papilio_clfft LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/papilio/clfft NAMELINK_SKIP)

if(TARGET papilio_programs)
  add_dependencies(papilio_programs papilio_clfft)
endif()
