crownhead_module(play engine notation)
if(NOT EMSCRIPTEN)
    add_subdirectory(terminal)
endif()
