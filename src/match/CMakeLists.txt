crownhead_module(match base_program endgame wire_hosts)
target_link_libraries(crownhead_match PRIVATE nlohmann_json::nlohmann_json)
crownhead_embed(crownhead_match unbalanced_openings positions/unbalanced.fen)

# A referee mostly waits for its engines, and this compiles about twice as fast.
target_compile_options(crownhead_match PRIVATE $<$<CONFIG:Release>:-O1 -fno-lto>)
