find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REPLACE test_ e2e. test ${name})
    add_test(NAME ${test} COMMAND Python3::Interpreter -B -m unittest -v ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${test} PROPERTIES
        LABELS e2e TIMEOUT 300 ENVIRONMENT CROWNHEAD=$<TARGET_FILE:crownhead>)
endforeach()
