target_sources(papilio PRIVATE
  arguments.cpp blas.cpp geometry.cpp initialize.cpp kernels.cpp layer.cpp load.cpp route.cpp
  steps.cpp)
