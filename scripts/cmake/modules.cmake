# How every target of the project is compiled.

# Clang's objects for it would be of no use to a project that links the library with other tools.
if(CROWNHEAD_LTO AND PROJECT_IS_TOP_LEVEL AND NOT CROWNHEAD_SANITIZE
   AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    include(CheckIPOSupported)
    check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
endif()

# Objects also hold plain code, for other projects and for the tests, which link without it: each
# such link compiles the engine again.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    list(TRANSFORM CMAKE_CXX_COMPILE_OPTIONS_IPO REPLACE -fno-fat-lto-objects -ffat-lto-objects)
    set(link_without_lto -fno-lto)
endif()

# The scripts ask for a unity build, since most of a file's compile time goes into its headers.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24)

# Keeps out of a unity build the sources that bring in the macros of Windows.
function(crownhead_keep_apart)
    foreach(source IN LISTS ARGN)
        file(STRINGS ${source} includes REGEX "^#include <(windows.h|asio)")
        if(includes AND WIN32)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
    endforeach()
endfunction()

# Under a sanitizer, only these repay the time that it takes to optimise them.
set(hot_modules "^crownhead_(rules|eval|endgame|search|train)")

function(crownhead_compile_options target)
    target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
    if(CROWNHEAD_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 sees overlapping copies in ordinary string concatenation (its bug 105329).
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
    if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # It takes a joined source for a header.
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
    if(CROWNHEAD_NATIVE)
        target_compile_options(${target} PRIVATE -march=native)
    endif()
    if(CROWNHEAD_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${CROWNHEAD_SANITIZE} -fno-sanitize-recover=all -g1 -UNDEBUG)
        if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
            # A CheckerBoard library and its host each declare the interface's types themselves.
            target_compile_options(${target} PRIVATE -fno-sanitize=function)
        endif()
        if(target MATCHES ${hot_modules})
            target_compile_options(${target} PRIVATE -O1)
        endif()
        # The fuzzer follows the parsers closely, the code around them loosely, and no search.
        set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table)
        if(CROWNHEAD_FUZZ AND target MATCHES "^crownhead_(base|notation|wire|protocol|match|book)$")
            target_compile_options(${target} PRIVATE ${coverage},trace-cmp)
        elseif(CROWNHEAD_FUZZ AND target MATCHES "^crownhead_(eval|endgame|engine|review)")
            target_compile_options(${target} PRIVATE ${coverage})
        endif()
        target_compile_definitions(${target} PRIVATE CROWNHEAD_ONE_CPU _GLIBCXX_ASSERTIONS)
        target_link_options(${target} PRIVATE -fsanitize=${CROWNHEAD_SANITIZE})
    endif()
endfunction()

# Builds the sources of the current folder as the library crownhead::NAME. The other arguments are
# the modules that it uses.
function(crownhead_module name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    if(CROWNHEAD_LEFT_OUT)
        list(FILTER sources EXCLUDE REGEX ${CROWNHEAD_LEFT_OUT})
    endif()
    crownhead_keep_apart(${sources})
    add_library(crownhead_${name} STATIC ${sources})
    add_library(crownhead::${name} ALIAS crownhead_${name})
    target_compile_features(crownhead_${name} PUBLIC cxx_std_20)
    target_include_directories(crownhead_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    list(TRANSFORM ARGN PREPEND crownhead:: OUTPUT_VARIABLE used)
    target_link_libraries(crownhead_${name} PUBLIC ${used})
    crownhead_compile_options(crownhead_${name})
    set_property(GLOBAL APPEND PROPERTY CROWNHEAD_LIBRARIES crownhead::${name})
endfunction()

# Lets `target` include "embedded/NAME.hpp", which holds a text file of the project as the
# string_view crownhead::embedded::NAME.
function(crownhead_embed target name file)
    set(path ${PROJECT_SOURCE_DIR}/${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded/${name}.hpp @ONLY CONTENT [[
#pragma once
#pragma GCC system_header
#include <string_view>
namespace crownhead::embedded {
using namespace std::string_view_literals;
inline constexpr std::string_view @name@ = R"embedded(@text@)embedded"sv;
}
]])
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()

# The same for the binary files that match `pattern`; embed_files.cmake says what the header holds.
function(crownhead_embed_files target name pattern)
    file(GLOB files CONFIGURE_DEPENDS ${pattern})
    set(script ${PROJECT_SOURCE_DIR}/scripts/cmake/embed_files.cmake)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded/${name})
    # The header is made now, so that the linter finds it without a build.
    execute_process(COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${output} -P ${script})
    add_custom_command(OUTPUT ${output}.cpp DEPENDS ${files} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${output} "-DFILES=${files}" -P ${script})
    set_source_files_properties(${output}.cpp PROPERTIES COMPILE_OPTIONS -fno-lto)
    target_sources(${target} PRIVATE ${output}.cpp)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
