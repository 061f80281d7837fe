crownhead_module(eval rules)
# weights/VARIANT.weights is the learned evaluation of that variant.
if(EMSCRIPTEN)
    # A page fetches the others when it needs them.
    crownhead_embed_files(crownhead_eval weight_files weights/english*.weights)
else()
    crownhead_embed_files(crownhead_eval weight_files weights/*.weights)
endif()
# The kernels are reached through pointers, so link-time optimisation would only compile them again.
set_source_files_properties(network.cpp PROPERTIES COMPILE_OPTIONS -fno-lto)
