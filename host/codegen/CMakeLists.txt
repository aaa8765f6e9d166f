# The .cl files become string literals, so that nothing is read from the source tree at run time.
file(GLOB kernel_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.cl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel_files})
foreach(path IN LISTS kernel_files)
  cmake_path(GET path STEM name)
  file(READ ${path} text)
  string(APPEND embedded "inline constexpr File ${name}{\"${name}\", R\"opencl(${text})opencl\"};\n")
endforeach()
configure_file(files.hpp.in generated/codegen/files.hpp @ONLY)

target_include_directories(papilio SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(papilio_internals SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_sources(papilio PRIVATE
  accesses.cpp descent.cpp embed.cpp footprint.cpp hooks.cpp kernel.cpp parameters.cpp preamble.cpp
  private_names.cpp round_text.cpp source.cpp steps.cpp sum.cpp table.cpp)
