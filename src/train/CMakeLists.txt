crownhead_module(train search book)
