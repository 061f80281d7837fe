# Run with -P. Writes OUTPUT.hpp and OUTPUT.cpp, which define crownhead::embedded::NAME(): the stem
# and the bytes of each of FILES. A string literal compiles many times faster than a list of numbers.

set(entries "")
foreach(path IN LISTS FILES)
    cmake_path(GET path STEM stem)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
    string(APPEND entries "{\"${stem}\", \"${bytes}\"sv},\n")
endforeach()

set(function "std::vector<std::pair<std::string_view, std::string_view>> ${NAME}()")
file(CONFIGURE OUTPUT ${OUTPUT}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
#include <vector>
namespace crownhead::embedded {
@function@;
}
]])
if(DEFINED FILES)
    file(WRITE ${OUTPUT}.cpp "#include \"${NAME}.hpp\"
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
namespace crownhead::embedded {
using namespace std::string_view_literals;
${function} { return {${entries}}; }
}
")
endif()
