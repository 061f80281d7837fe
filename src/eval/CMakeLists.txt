crownhead_module(eval rules)
# weights/VARIANT.weights is the learned evaluation of that variant.
crownhead_embed_files(crownhead_eval weight_files weights/*.weights)
