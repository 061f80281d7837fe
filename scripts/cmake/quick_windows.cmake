# For `scripts/windows --quick`. GNU ld takes half a minute over each unoptimised library, and lld
# under a second. Debian's mingw-w64 cannot be given another linker, so Clang calls it.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-libgcc-file-name
                OUTPUT_VARIABLE libgcc OUTPUT_STRIP_TRAILING_WHITESPACE)
cmake_path(GET libgcc PARENT_PATH gcc_libraries)
string(REPLACE "<CMAKE_CXX_COMPILER>"
       "clang++ --target=x86_64-w64-mingw32 -Qunused-arguments -fuse-ld=lld -pthread -L${gcc_libraries}"
       CMAKE_CXX_CREATE_SHARED_MODULE "${CMAKE_CXX_CREATE_SHARED_MODULE}")

# ar has indexed each archive already, and these are slow to index.
set(CMAKE_CXX_ARCHIVE_FINISH "")
