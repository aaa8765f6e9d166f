# A user's project, which ends with the SNIPPET from the manual. Its one file is SOURCE, in LANGUAGE.
cmake_minimum_required(VERSION 3.22)
project(app LANGUAGES ${LANGUAGE})

add_executable(app ${SOURCE})
include(${SNIPPET})

foreach(setting BUILD_SHARED_LIBS CMAKE_BUILD_TYPE CMAKE_CXX_STANDARD CMAKE_EXPORT_COMPILE_COMMANDS
                CMAKE_INSTALL_RPATH_USE_LINK_PATH CMAKE_RUNTIME_OUTPUT_DIRECTORY CPACK_GENERATOR)
  if(${setting})
    message(SEND_ERROR "papilio set ${setting} for the project that uses it")
  endif()
endforeach()
foreach(flags COMPILE_DEFINITIONS COMPILE_OPTIONS LINK_OPTIONS)
  get_target_property(imposed papilio::papilio INTERFACE_${flags})
  if(imposed)
    message(SEND_ERROR "papilio passes on ${imposed}")
  endif()
endforeach()
foreach(target papilio_cli papilio_clfft papilio_tests)
  if(TARGET ${target})
    message(SEND_ERROR "papilio added ${target} to the project that uses it")
  endif()
endforeach()
