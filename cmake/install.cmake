# What `cmake --install` puts down for the library. Every path in it is relative, so an installation
# can be moved.
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/papilio)
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(TARGETS papilio EXPORT papilio-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/papilio TYPE INCLUDE)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/papilio)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/papilio
        PATTERN CMakeLists.txt EXCLUDE)

# A program that links the archive also links what the archive needs.
if(NOT BUILD_SHARED_LIBS)
  set(archive_packages CLBlast fmt Threads)
  set(archive_requires "clblast fmt")
  set(archive_libs "-lstdc++ -lm -pthread")
endif()

install(EXPORT papilio-targets NAMESPACE papilio:: DESTINATION ${config_dir})
configure_file(cmake/papilio-config.cmake.in package/papilio-config.cmake @ONLY)
write_basic_package_version_file(package/papilio-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/papilio-config.cmake
              ${PROJECT_BINARY_DIR}/package/papilio-config-version.cmake DESTINATION ${config_dir})

foreach(dir LIBDIR INCLUDEDIR)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_${dir}
             BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE relative_${dir})
endforeach()
configure_file(cmake/papilio.pc.in package/papilio.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/papilio.pc DESTINATION ${pkgconfig_dir})
