crownhead_module(book rules)
crownhead_embed_files(crownhead_book book_files ${PROJECT_SOURCE_DIR}/positions/english*.book)
