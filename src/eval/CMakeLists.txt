crownhead_module(eval rules)
