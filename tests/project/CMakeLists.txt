find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME project COMMAND Python3::Interpreter -B -m unittest -v
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(project PROPERTIES LABELS project TIMEOUT 300)
