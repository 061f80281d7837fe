crownhead_module(protocol engine wire)
target_link_libraries(crownhead_protocol PRIVATE nlohmann_json::nlohmann_json)
