# How positions are numbered, and how the files are written and read.
crownhead_module(endgame_format rules)
set_target_properties(crownhead_endgame_format PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
