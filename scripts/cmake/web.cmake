# For a build by Emscripten, which has neither sockets nor threads.
set(CROWNHEAD_LEFT_OUT "/(socket|dxp[a-z_]*|hub[a-z_]*|checkerboard[a-z_]*|uci_server)\\.cpp$")
set(CROWNHEAD_LTO OFF)
add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions -msimd128)
