# Run ./install and scripts/web first; scripts/test does.
# Firefox is slow to drive, so it runs only the @quick tests here, and the rest in scripts/test-browsers.
set(playwright node node_modules/@playwright/test/cli.js test)
add_test(NAME browser COMMAND ${playwright} --grep "^ ?(bridge|web) |firefox-web .*@quick"
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(browser PROPERTIES
    LABELS browser TIMEOUT 900 PROCESSORS 2
    ENVIRONMENT "CROWNHEAD=$<TARGET_FILE:crownhead>;CROWNHEAD_TEST_OUTPUT=${CMAKE_CURRENT_BINARY_DIR}/results")
