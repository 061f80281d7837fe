# Each part is a library, so that a program that only plays need not link the solver.
add_subdirectory(format)
add_subdirectory(build)
add_subdirectory(probe)

# All three, with the benchmark.
crownhead_module(endgame endgame_probe endgame_build)
