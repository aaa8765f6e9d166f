add_library(papilio_reference STATIC accuracy.cpp dft.cpp networks.cpp)
target_include_directories(papilio_reference PUBLIC ..)
