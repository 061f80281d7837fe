# Solving and verifying the databases.
crownhead_module(endgame_build endgame_format)
# The solver's vectors only pass between inlined functions, so their calling convention is moot.
target_compile_options(crownhead_endgame_build PRIVATE -Wno-psabi)
