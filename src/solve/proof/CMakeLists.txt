# The proof file and its checker, which share nothing with the searches.
crownhead_module(solve_proof endgame_probe notation)
