target_sources(papilio PRIVATE
  arithmetic.cpp array.cpp banks.cpp bluestein.cpp butterfly.cpp convolution.cpp
  cooley_tukey.cpp cut.cpp deal.cpp demand.cpp describe.cpp dft.cpp fft.cpp frame.cpp
  hadamard.cpp halfcomplex.cpp layout.cpp local_arrays.cpp lower.cpp paley.cpp rader.cpp
  reorder.cpp roots.cpp
  rounds.cpp route.cpp runs.cpp scaling.cpp separable.cpp station.cpp style.cpp sweep.cpp
  tile.cpp trigonometric.cpp)
