crownhead_module(notation rules)
