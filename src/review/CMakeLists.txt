crownhead_module(review engine notation)
target_link_libraries(crownhead_review PRIVATE nlohmann_json::nlohmann_json)
crownhead_embed(crownhead_review puzzles positions/puzzles.fen)

# The time goes to the engine, and this compiles about twice as fast.
target_compile_options(crownhead_review PRIVATE $<$<CONFIG:Release>:-O1 -fno-lto>)
