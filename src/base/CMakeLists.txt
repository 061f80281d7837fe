crownhead_module(base)
target_compile_definitions(crownhead_base PRIVATE CROWNHEAD_VERSION="${PROJECT_VERSION}")
target_include_directories(crownhead_base PRIVATE ${text_headers})
target_compile_definitions(crownhead_base PRIVATE ${text_definitions})
target_sources(crownhead_base PRIVATE $<TARGET_OBJECTS:text_libraries>)
target_link_libraries(crownhead_base PRIVATE ${text_links} nlohmann_json::nlohmann_json)
# Unlike the rest of the module, this is hot: it reads whole endgame databases.
set_source_files_properties(checksum.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
if(MINGW)
    # See mingw_paths.cpp.
    target_link_options(crownhead_base INTERFACE -Wl,--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
endif()

if(CROWNHEAD_PROGRAM AND NOT EMSCRIPTEN)
    add_subdirectory(program)
endif()
