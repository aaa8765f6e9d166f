# Those that are only headers are not needed once the library is built, even as an archive.
set(private_libraries clblast fmt::fmt Threads::Threads
    $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

add_library(papilio)
add_library(papilio::papilio ALIAS papilio)
target_compile_features(papilio PUBLIC cxx_std_20)
target_include_directories(papilio PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE .)
target_link_libraries(papilio PUBLIC OpenCL::OpenCL PRIVATE ${private_libraries})

# Until 1.0, each minor version may change the binary interface.
set_target_properties(papilio PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(papilio PRIVATE LINKER:--no-undefined
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# The same objects with nothing hidden, for the tools and tests that reach inside. A program links
# either this or papilio.
add_library(papilio_internals STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:papilio>)
add_dependencies(papilio_internals papilio)
set_target_properties(papilio_internals PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(papilio_internals INTERFACE ${PROJECT_SOURCE_DIR}/include .)
target_link_libraries(papilio_internals INTERFACE OpenCL::OpenCL ${private_libraries})

add_subdirectory(plan)
add_subdirectory(codegen)
add_subdirectory(runtime)
add_subdirectory(tune)
add_subdirectory(monarch)
add_subdirectory(io)
add_subdirectory(factors)
add_subdirectory(fit)
add_subdirectory(c)
