crownhead_module(play engine notation)
