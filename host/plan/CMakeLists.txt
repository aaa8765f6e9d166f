target_sources(papilio PRIVATE
  arithmetic.cpp array.cpp banks.cpp butterfly.cpp cooley_tukey.cpp cut.cpp deal.cpp
  describe.cpp fft.cpp frame.cpp hadamard.cpp layout.cpp lower.cpp rounds.cpp route.cpp
  style.cpp tile.cpp)
