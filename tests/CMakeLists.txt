# Each folder with *_test.cpp files becomes the program FOLDER_tests. A folder's own CMakeLists.txt,
# if it has one, is read after that.
#
# Labels: `unit` for these programs; `threads` and `shared` for their cases tagged [threads] (run
# under TSan) and [shared] (they read outside data, and are skipped without it); `long` for those too slow
# for the sanitizers' usual run; `e2e` for tests of real processes, `browser` for those in Chromium.

add_library(test_support OBJECT support/main.cpp support/support.cpp)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE CROWNHEAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC Catch2::Catch2 crownhead::notation)

# Test code is not hot, and compiles several times faster unoptimised.
function(crownhead_test_options target)
    crownhead_compile_options(${target})
    target_compile_options(${target} PRIVATE -O0)
    target_link_options(${target} PRIVATE ${link_without_lto})
    set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
endfunction()
crownhead_test_options(test_support)
# Catch2's own code is not under test.
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)

function(add_unit_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}_tests ${sources})
    get_property(modules GLOBAL PROPERTY CROWNHEAD_LIBRARIES)
    target_link_libraries(${folder}_tests PRIVATE test_support ${modules})
    target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/${folder})
    crownhead_test_options(${folder}_tests)
    add_test(NAME ${folder} COMMAND ${folder}_tests ~[threads]~[shared]~[long]~[.])
    set_tests_properties(${folder} PROPERTIES LABELS unit TIMEOUT 300)

    set(text "")
    foreach(source IN LISTS sources)
        file(READ ${source} more)
        string(APPEND text "${more}")
    endforeach()
    foreach(tag threads shared long)
        if(text MATCHES "\\[${tag}\\]")
            add_test(NAME ${folder}.${tag} COMMAND ${folder}_tests [${tag}])
            set_tests_properties(${folder}.${tag} PROPERTIES
                LABELS "unit;${tag}" TIMEOUT 300 SKIP_RETURN_CODE 77)
        endif()
    endforeach()
endfunction()

file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
    add_unit_tests(${folder})
endforeach()

# A cross build has only the unit tests, which CMAKE_CROSSCOMPILING_EMULATOR runs.
if(CMAKE_CROSSCOMPILING)
    add_subdirectory(match)
    return()
endif()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
