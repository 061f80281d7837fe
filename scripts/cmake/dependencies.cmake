# Each library comes from the system when it is there, and otherwise from a pinned release.
include(FetchContent)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
endif()

macro(crownhead_require package repository tag)
    find_package(${package} QUIET)
    if(NOT ${package}_FOUND)
        message(STATUS "${package} is not installed: fetching ${tag}")
        FetchContent_Declare(${package} URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz)
        FetchContent_MakeAvailable(${package})
    endif()
endmacro()

find_package(Threads REQUIRED)
if(WIN32 AND CMAKE_CROSSCOMPILING)
    include(${CMAKE_CURRENT_LIST_DIR}/borrowed_headers.cmake)
    return()
endif()

crownhead_require(fmt fmtlib/fmt 9.1.0)
crownhead_require(CLI11 CLIUtils/CLI11 v2.3.2)
crownhead_require(nlohmann_json nlohmann/json v3.11.3)
if(CROWNHEAD_TESTS)
    crownhead_require(Catch2 catchorg/Catch2 v2.13.10)
endif()

# Asio is only headers, and has no CMake package.
find_path(ASIO_INCLUDE_DIR asio.hpp)
if(NOT ASIO_INCLUDE_DIR)
    crownhead_require(asio chriskohlhoff/asio asio-1-28-2)
    set(ASIO_INCLUDE_DIR ${asio_SOURCE_DIR}/asio/include)
endif()
