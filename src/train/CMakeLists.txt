crownhead_module(train search book)
# Without these the compiler may not use vectors for square roots and comparisons.
target_compile_options(crownhead_train PRIVATE -fno-math-errno -fno-trapping-math -Wno-psabi)
# No other target has these options, so precompiling its headers would cost more than it saves.
set_target_properties(crownhead_train PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
