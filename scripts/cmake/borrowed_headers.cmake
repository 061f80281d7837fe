# For a cross build. The libraries are all usable as headers alone, so this machine's copies serve.
# They are linked into a folder of their own, since their usual one also holds the wrong C library.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(header fmt/format.h CLI/CLI.hpp nlohmann/json.hpp asio.hpp asio/version.hpp catch2/catch.hpp)
    string(REGEX REPLACE "/.*" "" top ${header})
    if(top STREQUAL catch2 AND NOT CROWNHEAD_TESTS)
        continue()
    endif()
    find_path(CROWNHEAD_${top}_HEADERS ${header} PATHS /usr/local/include /usr/include
              NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${CROWNHEAD_${top}_HEADERS}/${top} ${borrowed}/${top} SYMBOLIC)
endforeach()

foreach(library CLI11::CLI11 nlohmann_json::nlohmann_json Catch2::Catch2)
    add_library(${library} INTERFACE IMPORTED)
    target_include_directories(${library} INTERFACE ${borrowed})
endforeach()
set(ASIO_INCLUDE_DIR ${borrowed})

# fmt's definitions are compiled once. As headers alone they would slow down every source file.
file(CONFIGURE OUTPUT ${borrowed}/fmt.cpp CONTENT [[
#include <fmt/format-inl.h>
namespace fmt::detail {
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);
}
]])
add_library(borrowed_fmt STATIC ${borrowed}/fmt.cpp)
target_include_directories(borrowed_fmt SYSTEM PUBLIC ${borrowed})
add_library(fmt::fmt ALIAS borrowed_fmt)
