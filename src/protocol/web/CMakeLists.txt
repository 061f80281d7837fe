# engine.js and engine.wasm, for scripts/web.
add_executable(web_engine exports.cpp)
target_link_libraries(web_engine PRIVATE crownhead::protocol)
crownhead_compile_options(web_engine)
# Without DYNAMIC_EXECUTION the page's content security policy need not allow eval.
target_link_options(web_engine PRIVATE --bind --no-entry -O1 -g0 -sMODULARIZE -sEXPORT_ES6
    -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sASSERTIONS=0
    -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS)
set_target_properties(web_engine PROPERTIES
    OUTPUT_NAME engine RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
