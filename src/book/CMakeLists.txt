crownhead_module(book rules)
# The page fetches a book when it needs one.
set(built_in *.book)
if(EMSCRIPTEN)
    set(built_in none)
endif()
crownhead_embed_files(crownhead_book book_files ${PROJECT_SOURCE_DIR}/positions/${built_in})
