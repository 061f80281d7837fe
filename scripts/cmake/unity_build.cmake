# With CMAKE_UNITY_BUILD, which the scripts ask for. Most of a source's compile time goes into its
# headers and their templates, so a target's sources are joined and the usual headers precompiled.
# Include this once all targets exist.
include(${CMAKE_CURRENT_LIST_DIR}/unity_groups.cmake)

# A source that includes one of these is compiled alone. CLI11 takes as long as the rest of its
# module, so another core may as well do it. The others define macros such as `near` and `ERROR`.
set(kept_apart CLI/)
if(WIN32)
    string(APPEND kept_apart "|windows.h|asio")
endif()

function(crownhead_join_sources target)
    get_target_property(sources ${target} SOURCES)
    get_target_property(folder ${target} SOURCE_DIR)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    set(joinable "")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
        get_property(own_options SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS)
        if(own_options)
            set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
            continue()
        endif()
        file(STRINGS ${source} headers_kept_apart REGEX "^#include <(${kept_apart})")
        if(NOT headers_kept_apart)
            list(APPEND joinable ${source})
        endif()
    endforeach()

    crownhead_unity_groups(groups ${joinable})
    foreach(source group IN ZIP_LISTS joinable groups)
        set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    # An edit can change the groups.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${joinable})
endfunction()

# Targets share precompiled headers only with those that have the same options: GCC accepts headers
# from another optimisation level, and then crashes.
function(crownhead_precompile_headers target)
    set(headers algorithm array atomic chrono cmath condition_variable deque filesystem fstream
        functional map memory mutex optional set span string thread variant vector fmt/format.h)
    list(TRANSFORM headers REPLACE ".+" "<\\0>")
    if(target MATCHES "_tests$")
        list(APPEND headers ${PROJECT_SOURCE_DIR}/tests/support/catch.hpp)
    endif()
    # A program has -fPIE otherwise, and a library -fPIC.
    target_compile_options(${target} PRIVATE -fPIC)
    get_target_property(options ${target} COMPILE_OPTIONS)
    list(FILTER options EXCLUDE REGEX "^-Wno-|^-fsanitize-coverage")

    list(LENGTH headers count)
    string(MD5 key "${count};${options}")
    string(SUBSTRING ${key} 0 6 key)
    set(owner crownhead_headers_${key})
    if(NOT TARGET ${owner})
        file(CONFIGURE OUTPUT empty.cpp CONTENT "")
        add_library(${owner} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
        crownhead_compile_options(${owner})
        set_target_properties(${owner} PROPERTIES COMPILE_OPTIONS "${options}" UNITY_BUILD OFF)
        target_precompile_headers(${owner} PRIVATE ${headers})
        if(target MATCHES "_tests$")
            target_link_libraries(${owner} PRIVATE Catch2::Catch2)
        endif()
    endif()
    target_precompile_headers(${target} REUSE_FROM ${owner})
endfunction()

get_property(targets GLOBAL PROPERTY CROWNHEAD_TARGETS)
foreach(target IN LISTS targets)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # GCC takes a joined source for a header.
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
    if(MINGW)
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
    endif()
    crownhead_join_sources(${target})
    get_target_property(unwanted ${target} DISABLE_PRECOMPILE_HEADERS)
    if(NOT unwanted)
        crownhead_precompile_headers(${target})
    endif()
endforeach()
