# The functions that a module's CMakeLists.txt calls.
include(${CMAKE_CURRENT_LIST_DIR}/compile_options.cmake)

# Builds the sources of the current folder as the library crownhead::NAME. The other arguments are
# the libraries that it uses. A part of a module has a subfolder, and the name MODULE_PART.
function(crownhead_module name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_library(crownhead_${name} STATIC ${sources})
    add_library(crownhead::${name} ALIAS crownhead_${name})
    set_target_properties(crownhead_${name} PROPERTIES EXPORT_NAME ${name})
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

# The same for the binary files that match `pattern`: crownhead::embedded::NAME() gives the stem and
# the bytes of each. The assembler reads the files, which is far quicker than compiling them.
function(crownhead_embed_files target name pattern)
    file(GLOB files CONFIGURE_DEPENDS ${pattern})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(section .rodata)
    if(WIN32)
        set(section [[.rdata,"dr"]])
    elseif(APPLE)
        set(section __TEXT,__const)
    elseif(EMSCRIPTEN)
        set(section ".rodata.${name},\"\",@")
    endif()
    foreach(path IN LISTS files)
        cmake_path(GET path STEM stem)
        file(SIZE ${path} size)
        string(MAKE_C_IDENTIFIER ${name}_${stem} label)
        string(APPEND assembly "${label}: .incbin \"${path}\"\n")
        if(EMSCRIPTEN)
            string(APPEND assembly ".size ${label}, ${size}\n")
        endif()
        string(APPEND declarations "extern const char ${label}[] asm(\"${label}\");\n")
        string(APPEND entries "{\"${stem}\", {${label}, ${size}}},")
    endforeach()

    set(function "std::vector<std::pair<std::string_view, std::string_view>> ${name}()")
    set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded/${name})
    file(CONFIGURE OUTPUT ${output}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
#include <vector>
namespace crownhead::embedded {
@function@;
}
]])
    file(CONFIGURE OUTPUT ${output}.cpp @ONLY CONTENT [[
#include "@name@.hpp"
asm(R"assembly(.section @section@
@assembly@.text)assembly");
namespace crownhead::embedded {
@declarations@@function@ { return {@entries@}; }
}
]])
    # Link-time optimisation could put the labels and their use in different objects.
    set_source_files_properties(${output}.cpp PROPERTIES
        OBJECT_DEPENDS "${files}" COMPILE_OPTIONS -fno-lto)
    target_sources(${target} PRIVATE ${output}.cpp)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
