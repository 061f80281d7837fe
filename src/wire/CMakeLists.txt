crownhead_module(wire notation)
target_include_directories(crownhead_wire SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
# A socket waits far longer than it computes, and Asio is slow to optimise.
set_source_files_properties(socket.cpp PROPERTIES
    COMPILE_OPTIONS "-O0;-fno-lto" COMPILE_DEFINITIONS "ASIO_NO_DEPRECATED;ASIO_DISABLE_CO_AWAIT")
if(WIN32)
    target_link_libraries(crownhead_wire PRIVATE ws2_32 mswsock)
endif()
