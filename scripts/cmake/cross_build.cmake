# Shortens a cross build, most of whose time would go into the standard headers. scripts/windows
# names this file as CMAKE_PROJECT_INCLUDE.

# Compiles the sources of `target` as one. A file stays apart if it defines a name that an earlier
# one does, or brings in the macros of Windows.
function(crownhead_join_sources target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_compile_options(${target} PRIVATE -Wno-shadow -Wno-subobject-linkage -Wa,-mbig-obj)
    get_target_property(sources ${target} SOURCES)
    set(seen)
    foreach(source IN LISTS sources)
        if(NOT EXISTS ${source})
            continue()
        endif()
        file(READ ${source} text)
        string(REGEX REPLACE "[][;]" " " text "${text}")
        string(REGEX REPLACE "\nnamespace[^=\n]*{| : [^\n]*" "" text "${text}")
        string(REGEX MATCHALL "\n[^ #/}\n][^\n(={]* [A-Za-z0-9_]+ *[(={]" names "${text}")
        list(TRANSFORM names REPLACE "^.* ([A-Za-z0-9_]+) *.$" "\\1")
        set(fresh ${names})
        list(REMOVE_ITEM fresh ${seen})
        if(NOT "${fresh}" STREQUAL "${names}" OR text MATCHES "<windows.h>|<asio")
            set_source_files_properties(${source} TARGET_DIRECTORY ${target}
                PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        else()
            list(APPEND seen ${names})
        endif()
    endforeach()
endfunction()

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
        target_compile_options(${target} PRIVATE -Wno-error=invalid-pch)
        target_precompile_headers(${target} REUSE_FROM crownhead_headers)
        if(CROWNHEAD_JOIN_SOURCES)
            crownhead_join_sources(${target})
        endif()
    endforeach()
endfunction()

# ar has indexed each archive already, and these are slow to index.
set(CMAKE_CXX_ARCHIVE_FINISH "")
cmake_language(DEFER CALL crownhead_shorten_build)
