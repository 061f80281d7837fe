crownhead_module(search eval endgame_probe)

# A worker holds all of its hot code already, and every link would compile it again.
file(GLOB workers *_worker.cpp)
set_source_files_properties(${workers} PROPERTIES COMPILE_OPTIONS -fno-lto)
