crownhead_module(collection notation)
if(NOT EMSCRIPTEN)
    add_subdirectory(database)
endif()
