add_library(papilio)
add_library(papilio::papilio ALIAS papilio)
target_compile_features(papilio PUBLIC cxx_std_20)
target_include_directories(papilio PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(papilio PUBLIC OpenCL::OpenCL
                      PRIVATE Boost::headers clblast fmt::fmt nlohmann_json::nlohmann_json
                              Threads::Threads)

add_subdirectory(plan)
add_subdirectory(codegen)
add_subdirectory(runtime)
add_subdirectory(monarch)
add_subdirectory(io)
add_subdirectory(factors)
add_subdirectory(fit)
