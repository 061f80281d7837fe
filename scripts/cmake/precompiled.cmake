# Shortens the builds that are only for checking, much of whose time would go into the standard
# headers. The scripts name this file as CMAKE_PROJECT_INCLUDE.

option(CROWNHEAD_PRECOMPILE_SOURCES "Not only the tests; a cache cannot then share the objects" ON)

function(crownhead_targets_under folder result)
    get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
    get_property(children DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
    foreach(child IN LISTS children)
        crownhead_targets_under(${child} more)
        list(APPEND targets ${more})
    endforeach()
    set(${result} ${targets} PARENT_SCOPE)
endfunction()

# The headers get a target of their own, since they suit only those with the same macros.
function(crownhead_share_headers name targets)
    set(headers algorithm array atomic chrono cmath condition_variable deque filesystem functional
        future map memory mutex optional set span string thread variant vector fmt/format.h)
    list(TRANSFORM headers REPLACE ".+" "<\\0>")
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    add_library(${name} STATIC EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
    crownhead_compile_options(${name})
    target_precompile_headers(${name} PRIVATE ${headers} ${ARGN})
    foreach(target IN LISTS targets)
        if(MINGW)
            # Headers compiled at one optimisation level may not suit another.
            target_compile_options(${target} PRIVATE -Wno-error=invalid-pch -Wa,-mbig-obj)
        endif()
        # Clang wants programs and libraries to agree on this.
        target_compile_options(${target} PRIVATE -fPIC)
        target_precompile_headers(${target} REUSE_FROM ${name})
    endforeach()
endfunction()

function(crownhead_precompile)
    crownhead_targets_under(${PROJECT_SOURCE_DIR} all)
    set(sources ${all})
    list(FILTER sources INCLUDE REGEX "^(crownhead|checkerboard_|mock_|fuzzer)")
    list(FILTER sources EXCLUDE REGEX "_(libraries|source|printed)$")
    if(CROWNHEAD_SANITIZE)
        list(FILTER sources EXCLUDE REGEX ${hot_modules})
    endif()
    if(CROWNHEAD_PRECOMPILE_SOURCES)
        crownhead_share_headers(source_headers "${sources}")
    endif()
    if(CROWNHEAD_TESTS)
        list(FILTER all INCLUDE REGEX "_tests$")
        crownhead_share_headers(test_headers "${all}" ${PROJECT_SOURCE_DIR}/tests/support/catch.hpp)
        # As the tests are compiled.
        target_compile_options(test_headers PRIVATE -O0)
    endif()
endfunction()

# ar has indexed each archive already, and these are slow to index.
set(CMAKE_CXX_ARCHIVE_FINISH "")
cmake_language(DEFER CALL crownhead_precompile)
