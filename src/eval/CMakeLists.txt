crownhead_module(eval rules)
# weights/VARIANT.weights is the learned evaluation of that variant.
if(EMSCRIPTEN)
    # A page fetches the others when it needs them.
    crownhead_embed_files(crownhead_eval weight_files weights/english*.weights)
else()
    crownhead_embed_files(crownhead_eval weight_files weights/*.weights)
endif()
