crownhead_module(search eval endgame)
