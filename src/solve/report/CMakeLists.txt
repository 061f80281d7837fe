# Auditing composed problems, and writing results for people.
crownhead_module(solve_report solve notation)
target_link_libraries(crownhead_solve_report PRIVATE nlohmann_json::nlohmann_json)
crownhead_embed(crownhead_solve_report practice positions/practice.pdn)
