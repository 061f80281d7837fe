crownhead_module(base)
target_compile_definitions(crownhead_base PRIVATE CROWNHEAD_VERSION="${PROJECT_VERSION}")
if(MINGW)
    # See mingw_paths.cpp.
    target_link_options(crownhead_base INTERFACE -Wl,--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
endif()
