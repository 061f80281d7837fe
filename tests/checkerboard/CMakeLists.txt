add_executable(checkerboard_host host.cpp)
target_link_libraries(checkerboard_host PRIVATE ${CMAKE_DL_LIBS})
crownhead_test_options(checkerboard_host)

foreach(variant english italian russian brazilian)
    add_test(NAME checkerboard.${variant}
             COMMAND checkerboard_host $<TARGET_FILE:checkerboard_${variant}> ${variant})
    set_tests_properties(checkerboard.${variant} PROPERTIES LABELS e2e TIMEOUT 300)
endforeach()
