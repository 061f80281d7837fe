cmake_minimum_required(VERSION 3.22)
project(example CXX)

# With -DCROWNHEAD_GIT=URL it builds the library from source. Otherwise it finds an installed one.
if(CROWNHEAD_GIT)
    include(FetchContent)
    FetchContent_Declare(crownhead GIT_REPOSITORY ${CROWNHEAD_GIT} GIT_TAG HEAD)
    FetchContent_MakeAvailable(crownhead)
else()
    find_package(crownhead REQUIRED)
endif()

add_executable(example main.cpp)
target_link_libraries(example PRIVATE crownhead::engine crownhead::notation)
