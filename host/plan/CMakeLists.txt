target_sources(papilio PRIVATE
  arithmetic.cpp array.cpp backward.cpp banks.cpp bluestein.cpp butterfly.cpp convolution.cpp
  cooley_tukey.cpp cut.cpp deal.cpp demand.cpp describe.cpp dft.cpp embedded.cpp fft.cpp
  filtering.cpp frame.cpp gradient_pass.cpp hadamard.cpp halfcomplex.cpp host_dft.cpp layout.cpp
  local_arrays.cpp lower.cpp network.cpp padding.cpp paley.cpp rader.cpp relay.cpp reorder.cpp
  roots.cpp rounds.cpp route.cpp runs.cpp scaling.cpp separable.cpp station.cpp style.cpp
  sweep.cpp sweep_rounds.cpp tile.cpp trigonometric.cpp wiring.cpp)
