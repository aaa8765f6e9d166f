target_sources(papilio PRIVATE
  arena.cpp calls.cpp difference.cpp fields.cpp key.cpp knobs.cpp recall.cpp record.cpp rig.cpp
  search.cpp store.cpp tune.cpp)
