crownhead_module(notation rules)
target_link_libraries(crownhead_notation PRIVATE nlohmann_json::nlohmann_json)

# The JSON library compiles far faster this way.
set_source_files_properties(pdn_json.cpp PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O1>")
