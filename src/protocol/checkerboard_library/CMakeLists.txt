# One library for each game: crownhead64.dll for English, crownhead-italian64.dll and so on. On
# Linux they end in .so.
add_custom_target(checkerboard_libraries)
foreach(variant english italian russian brazilian)
    set(target checkerboard_${variant})
    string(REPLACE -english "" name crownhead-${variant}64)
    add_library(${target} MODULE exports.cpp)
    target_compile_definitions(${target} PRIVATE CROWNHEAD_LIBRARY_VARIANT="${variant}")
    target_link_libraries(${target} PRIVATE crownhead::protocol_hosts)
    crownhead_compile_options(${target})
    set_target_properties(${target} PROPERTIES
        PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_dependencies(checkerboard_libraries ${target})
endforeach()
