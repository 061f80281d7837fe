crownhead_module(review engine notation)
target_link_libraries(crownhead_review PRIVATE nlohmann_json::nlohmann_json)
crownhead_embed(crownhead_review puzzles positions/puzzles.fen)
