crownhead_module(rules base)
