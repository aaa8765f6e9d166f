target_sources(papilio PRIVATE
  arguments.cpp
  capabilities.cpp
  device.cpp
  engine.cpp
  event.cpp
  launch.cpp
  layer.cpp
  optimizer.cpp
  pipeline.cpp
  plan.cpp
  plan_state.cpp
  programs.cpp
  scratch.cpp
  staging.cpp
  tensor.cpp
  transform.cpp)
