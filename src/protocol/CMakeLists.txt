crownhead_module(protocol engine review wire)
target_link_libraries(crownhead_protocol PRIVATE nlohmann_json::nlohmann_json)
if(EMSCRIPTEN)
    add_subdirectory(web)
else()
    add_subdirectory(hosts)
    add_subdirectory(checkerboard_library)
endif()

# The JSON library compiles far faster this way.
set_source_files_properties(study_commands.cpp PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O1;-fno-lto>")
