target_sources(papilio PRIVATE
  convolution.cpp data.cpp embed.cpp engine.cpp factors.cpp layers.cpp monarch.cpp optimizer.cpp
  plan.cpp problems.cpp results.cpp tensor.cpp transforms.cpp tune.cpp)
set_source_files_properties(results.cpp TARGET_DIRECTORY papilio
                            PROPERTIES COMPILE_DEFINITIONS PAPILIO_VERSION="${PROJECT_VERSION}")
