crownhead_module(search eval)
