add_subdirectory(proof)
crownhead_module(solve solve_proof endgame_corner engine)
add_subdirectory(report)
