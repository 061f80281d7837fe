# Hub, DXP and CheckerBoard, which the web build does without.
crownhead_module(wire_hosts wire)
target_include_directories(crownhead_wire_hosts SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
# A socket waits far longer than it computes, and Asio is slow to optimise.
set_source_files_properties(socket.cpp PROPERTIES
    COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS "ASIO_NO_DEPRECATED;ASIO_DISABLE_CO_AWAIT")
if(WIN32)
    target_link_libraries(crownhead_wire_hosts PRIVATE ws2_32 mswsock)
endif()
