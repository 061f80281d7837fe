# One file a subcommand: NAME_command.cpp defines add_NAME_command.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_command.cpp)
foreach(file IN LISTS commands)
    cmake_path(GET file STEM name)
    string(APPEND declarations "void add_${name}(Command& program);\n")
    string(APPEND calls "    add_${name}(program);\n")
endforeach()
configure_file(commands.hpp.in commands.hpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(crownhead ${sources})
target_include_directories(crownhead PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
get_property(modules GLOBAL PROPERTY CROWNHEAD_LIBRARIES)
target_link_libraries(crownhead PRIVATE ${modules} CLI11::CLI11 nlohmann_json::nlohmann_json)
crownhead_compile_options(crownhead)
set_source_files_properties(gui_command.cpp PROPERTIES
    COMPILE_DEFINITIONS CROWNHEAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(crownhead PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
    enable_language(RC)
    add_library(crownhead_manifest OBJECT windows.rc)
    target_link_libraries(crownhead PRIVATE crownhead_manifest)
endif()
