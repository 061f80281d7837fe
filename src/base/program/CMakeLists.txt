# What only a whole program needs: its console, its signals and its child processes. The library
# and the web build do without it.
crownhead_module(base_program base)
target_link_libraries(crownhead_base_program PRIVATE ${CMAKE_DL_LIBS})
