# Retrograde analysis of the corner of the slices that one position can reach.
crownhead_module(endgame_corner endgame_solver endgame_probe)
target_compile_options(crownhead_endgame_corner PRIVATE -Wno-psabi)
