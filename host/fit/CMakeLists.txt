target_sources(papilio PRIVATE
  circulant.cpp
  closed_form.cpp
  descent.cpp
  eigenvectors.cpp
  fit.cpp
  frames.cpp
  orders.cpp
  rank_one.cpp
  rank_two.cpp
  target.cpp)
