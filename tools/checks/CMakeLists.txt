# What `papilio verify` and the tests judge a device with.
add_library(papilio_checks STATIC
  array_layout.cpp checks.cpp convolutions.cpp definition.cpp dice.cpp guarded_array.cpp
  layer_rig.cpp long_transform.cpp monarch_arrays.cpp outer_matrices.cpp probes.cpp
  random_convolutions.cpp random_layers.cpp random_transforms.cpp values.cpp)
target_link_libraries(papilio_checks
                      PUBLIC papilio_internals papilio_reference Boost::headers fmt::fmt)
