# A library of its own, so that the build can run it to make the built-in databases.
crownhead_module(endgame_solver rules)
set_target_properties(crownhead_endgame_solver PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
# The solver's vectors only pass between inlined functions, so their calling convention is moot.
target_compile_options(crownhead_endgame_solver PRIVATE -Wno-psabi)
