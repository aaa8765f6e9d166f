target_sources(papilio PRIVATE
  benes.cpp dense.cpp fourier.cpp geometry.cpp initialize.cpp load.cpp record.cpp save.cpp
  settings.cpp state_keys.cpp)

# Fused multiply-adds would make a seed's values depend on the processor.
set_source_files_properties(initialize.cpp TARGET_DIRECTORY papilio
                            PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
