cmake_minimum_required(VERSION 3.22)
project(crownhead VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A checkers engine")

option(CROWNHEAD_TESTS "Build the tests" OFF)
option(CROWNHEAD_LTO "Use link-time optimisation in release builds" ON)
option(CROWNHEAD_NATIVE "Build for this processor only" OFF)
option(CROWNHEAD_WERROR "Treat warnings as errors" OFF)
set(CROWNHEAD_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

include(scripts/cmake/dependencies.cmake)
include(scripts/cmake/modules.cmake)

# Lowest layer first; docs/architecture.md has the table.
foreach(module base rules notation eval endgame book wire search match train engine review protocol cli)
    if(EXISTS ${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt)
        add_subdirectory(src/${module})
    endif()
endforeach()

if(CROWNHEAD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
