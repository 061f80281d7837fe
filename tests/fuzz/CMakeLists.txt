# Without CROWNHEAD_FUZZ this is never built, but the linter still sees it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzzer EXCLUDE_FROM_ALL ${sources})
get_property(modules GLOBAL PROPERTY CROWNHEAD_LIBRARIES)
target_link_libraries(fuzzer PRIVATE ${modules})
target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/src)
crownhead_test_options(fuzzer)
if(NOT CROWNHEAD_FUZZ)
    return()
endif()
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzzer PROPERTIES
    EXCLUDE_FROM_ALL OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Each target replays its kept inputs, and then fuzzes for a moment from a fixed seed.
file(GLOB targets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/inputs inputs/*)
foreach(target IN LISTS targets)
    add_test(NAME fuzz.${target} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:fuzzer>
             ${target} -seed=1 -runs=300)
    set_tests_properties(fuzz.${target} PROPERTIES LABELS fuzz TIMEOUT 300)
endforeach()
