# Opponents for the end-to-end tests, which find them beside the program.
add_executable(mock_engine mocks/mock_engine.cpp)
add_executable(flawed_engine mocks/flawed_engine.cpp)
add_library(mock_library MODULE mocks/mock_library.cpp)
foreach(mock mock_engine flawed_engine mock_library)
    target_link_libraries(${mock} PRIVATE crownhead::wire_hosts)
    crownhead_test_options(${mock})
    set_target_properties(${mock} PROPERTIES PREFIX ""
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/mocks
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/mocks)
endforeach()
add_dependencies(match_tests mock_engine flawed_engine mock_library)

# A test that runs under an emulator has to start its engines through the emulator too.
set(mock_engine $<TARGET_FILE:mock_engine>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
    set(launcher ${PROJECT_BINARY_DIR}/mocks/emulated_engine)
    file(GENERATE OUTPUT ${launcher} CONTENT "#!/bin/sh\nexec ${emulator} '${mock_engine}' \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(mock_engine ${launcher})
endif()
target_compile_definitions(match_tests PRIVATE MOCK_ENGINE="${mock_engine}")
