# How positions are numbered, and how the files are written and read.
crownhead_module(endgame_format rules)
