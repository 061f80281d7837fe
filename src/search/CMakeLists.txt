crownhead_module(search eval endgame_probe)
