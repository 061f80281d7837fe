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
    if(NOT target MATCHES "_tests$")
        set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    endif()
endfunction()
crownhead_test_options(test_support)
# Catch2's own code is not under test.
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)

# Sets `result` to the libraries of the modules named after it, and of those that `text` includes.
function(libraries_included_by text result)
    string(REGEX MATCHALL "#include \"crownhead/[a-z]+" modules "${text}")
    list(TRANSFORM modules REPLACE ".*/" "")
    list(APPEND modules ${ARGN})
    list(JOIN modules | any_module)
    get_property(libraries GLOBAL PROPERTY CROWNHEAD_LIBRARIES)
    list(FILTER libraries INCLUDE REGEX "::(${any_module})")
    set(${result} ${libraries} PARENT_SCOPE)
endfunction()

function(add_unit_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.[ch]pp)
    set(text "")
    foreach(source IN LISTS sources)
        file(READ ${source} more)
        # TSan runs only the threaded cases, so it compiles only the files that have some.
        if(CROWNHEAD_SANITIZE STREQUAL thread AND source MATCHES "_test.cpp$" AND NOT more MATCHES "\\[threads\\]")
            set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
        else()
            string(APPEND text "${more}")
        endif()
    endforeach()
    if(NOT text MATCHES TEST_CASE)
        return()
    endif()

    add_executable(${folder}_tests ${sources})
    libraries_included_by("${text}" libraries ${folder})
    target_link_libraries(${folder}_tests PRIVATE test_support ${libraries})
    target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/${folder})
    crownhead_test_options(${folder}_tests)
    add_test(NAME ${folder} COMMAND ${folder}_tests ~[threads]~[shared]~[long]~[.])
    set_tests_properties(${folder} PROPERTIES LABELS unit TIMEOUT 300)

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
