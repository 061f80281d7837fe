add_subdirectory(solver)
crownhead_module(endgame endgame_solver)
target_compile_options(crownhead_endgame PRIVATE -Wno-psabi)

if(CROWNHEAD_BUILT_IN_ENDGAMES)
    # What embed_endgames wrote in another build, for one that cannot run it.
    set(embedded ${CROWNHEAD_BUILT_IN_ENDGAMES})
elseif(CMAKE_CROSSCOMPILING)
    # This build cannot run its own programs, so the engine solves its endings when first asked.
    target_sources(crownhead_endgame PRIVATE built_in/solve.cpp)
else()
    add_executable(embed_endgames built_in/embed.cpp built_in/solve.cpp)
    target_link_libraries(embed_endgames PRIVATE crownhead::endgame_solver)
    set_target_properties(embed_endgames PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
    crownhead_compile_options(embed_endgames)

    set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_endgames.cpp)
    add_custom_command(OUTPUT ${embedded} COMMAND embed_endgames ${embedded} DEPENDS embed_endgames
        COMMENT "Solving the built-in endgames" VERBATIM)
    add_custom_target(crownhead_endgame_source DEPENDS ${embedded})
    add_dependencies(crownhead_endgame crownhead_endgame_source)
endif()
if(embedded)
    set_source_files_properties(${embedded} PROPERTIES COMPILE_OPTIONS "-w;-fno-lto")
    target_sources(crownhead_endgame PRIVATE ${embedded})
endif()
