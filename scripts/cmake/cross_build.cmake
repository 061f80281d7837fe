# Shortens a cross build, most of whose time would go into the standard headers. scripts/windows
# names this file as CMAKE_PROJECT_INCLUDE.

function(crownhead_shorten_build)
    set(headers algorithm array atomic chrono cmath condition_variable deque filesystem functional
        future map memory mutex optional set span string thread variant vector fmt/format.h)
    list(TRANSFORM headers REPLACE ".+" "<\\0>")
    # A target of their own, since they would suit only those with the same macros.
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    add_library(crownhead_headers STATIC ${PROJECT_BINARY_DIR}/empty.cpp)
    crownhead_compile_options(crownhead_headers)
    target_precompile_headers(crownhead_headers PRIVATE ${headers})

    get_property(modules GLOBAL PROPERTY CROWNHEAD_LIBRARIES)
    list(TRANSFORM modules REPLACE "::" "_")
    get_target_property(libraries checkerboard_libraries MANUALLY_ADDED_DEPENDENCIES)
    foreach(target IN LISTS modules libraries ITEMS crownhead)
        # Headers compiled at one optimisation level may not suit another.
        target_compile_options(${target} PRIVATE -Wno-error=invalid-pch -Wa,-mbig-obj)
        target_precompile_headers(${target} REUSE_FROM crownhead_headers)
    endforeach()
endfunction()

# ar has indexed each archive already, and these are slow to index.
set(CMAKE_CXX_ARCHIVE_FINISH "")
cmake_language(DEFER CALL crownhead_shorten_build)
