# The libraries behind base/encoding and `fold`: compact_enc_det, iconv and utf8proc. Those that
# the system lacks are compiled into the objects `text_libraries`, which become part of `base`.

crownhead_find_source(compact_enc_det
    https://github.com/google/compact_enc_det/archive/d127078cedef9c6642cbe592dacdd2292b50bb19.tar.gz)
set(text_headers ${compact_enc_det_source})
if(IS_DIRECTORY ${compact_enc_det_source}/compact_enc_det)
    list(PREPEND text_headers ${compact_enc_det_source}/compact_enc_det)
endif()
list(GET text_headers 0 detector)
add_library(text_libraries OBJECT
    ${detector}/compact_enc_det.cc ${detector}/compact_enc_det_hint_code.cc
    ${compact_enc_det_source}/util/encodings/encodings.cc
    ${compact_enc_det_source}/util/languages/languages.cc)
configure_file(${compact_enc_det_source}/LICENSE compact_enc_det.txt COPYONLY)
set(text_links "")
set(text_definitions "")

if(NOT CMAKE_CROSSCOMPILING)
    find_path(UTF8PROC_INCLUDE_DIR utf8proc.h)
    find_library(UTF8PROC_LIBRARY utf8proc)
endif()
if(UTF8PROC_INCLUDE_DIR AND UTF8PROC_LIBRARY)
    list(APPEND text_headers ${UTF8PROC_INCLUDE_DIR})
    list(APPEND text_links ${UTF8PROC_LIBRARY})
else()
    enable_language(C)
    crownhead_find_source(utf8proc https://github.com/JuliaStrings/utf8proc/archive/v2.8.0.tar.gz)
    target_sources(text_libraries PRIVATE ${utf8proc_source}/utf8proc.c)
    list(APPEND text_headers ${utf8proc_source})
    list(APPEND text_definitions UTF8PROC_STATIC)
endif()

# iconv is part of most C libraries. On Windows, win-iconv passes the work to the system.
if(WIN32)
    enable_language(C)
    crownhead_find_source(win_iconv https://github.com/win-iconv/win-iconv/archive/v0.0.8.tar.gz)
    target_sources(text_libraries PRIVATE ${win_iconv_source}/win_iconv.c)
elseif(NOT EMSCRIPTEN)
    find_package(Iconv REQUIRED)
    if(NOT Iconv_IS_BUILT_IN)
        list(APPEND text_headers ${Iconv_INCLUDE_DIRS})
        list(APPEND text_links ${Iconv_LIBRARIES})
    endif()
endif()

target_include_directories(text_libraries PRIVATE ${text_headers})
target_compile_definitions(text_libraries PRIVATE ${text_definitions})
target_compile_options(text_libraries PRIVATE -w -Wno-narrowing $<$<CONFIG:Release>:-O1>)
set_target_properties(text_libraries PROPERTIES UNITY_BUILD OFF)
