# Each part is a library, so that a program that only plays need not link the rest.
add_subdirectory(format)
add_subdirectory(solver)
add_subdirectory(probe)
add_subdirectory(build)
add_subdirectory(corner)

# All of them, with the benchmark.
crownhead_module(endgame endgame_probe endgame_build endgame_corner)
