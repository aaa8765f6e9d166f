foreach(example spectrum own_queue padded_volume learned_layer train_layer convolution_layer
                reverb spectrogram)
  add_executable(example_${example} ${example}.cpp)
  target_link_libraries(example_${example} PRIVATE papilio::papilio)
  add_test(NAME example-${example} COMMAND example_${example})
endforeach()
target_link_libraries(example_own_queue PRIVATE Boost::headers)

set_tests_properties(example-spectrum PROPERTIES PASS_REGULAR_EXPRESSION "bin 50, amplitude 3\n")
set_tests_properties(example-own_queue PROPERTIES PASS_REGULAR_EXPRESSION "came back as \\(1,2\\)")
set_tests_properties(example-padded_volume PROPERTIES PASS_REGULAR_EXPRESSION "8, beside it 4\n")
set_tests_properties(example-spectrogram PROPERTIES PASS_REGULAR_EXPRESSION
                     "^1 launch. frame 1: bin 40, amplitude 3. frame 199: bin 80, amplitude 3\n")
set_tests_properties(example-learned_layer PROPERTIES PASS_REGULAR_EXPRESSION "4.5 3.5 2.5 1.5")

add_executable(example_embedded_fft embedded_fft.cpp)
target_link_libraries(example_embedded_fft PRIVATE papilio::papilio Boost::headers)
add_test(NAME example-embedded_fft COMMAND example_embedded_fft)

add_executable(example_pipeline pipeline.cpp)
target_link_libraries(example_pipeline PRIVATE papilio::papilio clblast)
add_test(NAME example-pipeline COMMAND example_pipeline)

add_executable(example_low_pass low_pass.c)
target_link_libraries(example_low_pass PRIVATE papilio::papilio m)
add_test(NAME example-low_pass COMMAND example_low_pass)
set_tests_properties(example-low_pass PROPERTIES PASS_REGULAR_EXPRESSION "was 5.000\n.*now 3.000\n")
