crownhead_module(engine search book)
if(CROWNHEAD_TUNING)
    set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -DCROWNHEAD_TUNING)
endif()
