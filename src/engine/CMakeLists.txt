crownhead_module(engine search book)
