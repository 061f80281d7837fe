crownhead_module(wire notation)
if(NOT EMSCRIPTEN)
    add_subdirectory(hosts)
endif()
