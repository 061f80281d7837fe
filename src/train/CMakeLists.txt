crownhead_module(train search book notation)
# Without these the compiler may not use vectors for square roots and comparisons.
target_compile_options(crownhead_train PRIVATE -fno-math-errno -fno-trapping-math -Wno-psabi)
# Fused multiply-adds would round differently, on the processors that have them.
target_compile_options(crownhead_train PRIVATE -ffp-contract=off)
# No other target has these options, so precompiling its headers would cost more than it saves.
set_target_properties(crownhead_train PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
