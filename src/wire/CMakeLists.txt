crownhead_module(wire notation)
