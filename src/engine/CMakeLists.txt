crownhead_module(engine search)
