# The servers that need threads or sockets, which the web build does without.
crownhead_module(protocol_hosts protocol base_program wire_hosts)
target_include_directories(crownhead_protocol_hosts PRIVATE ..)
