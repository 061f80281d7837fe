crownhead_module(base)
target_compile_definitions(crownhead_base PRIVATE CROWNHEAD_VERSION="${PROJECT_VERSION}")
