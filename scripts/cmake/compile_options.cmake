# How every target of the project is compiled.

# A release optimises these fully. The rest handle text or wait for an engine, and at -O1 they
# compile much sooner and run about as fast.
set(optimised_in_release "^crownhead_(rules|eval|endgame|search|engine|solve$|train)")
# Under a sanitizer, only these repay the time that it takes to optimise them.
set(optimised_when_sanitized "^crownhead_(rules|eval|endgame|search|solve$|train)")

function(crownhead_sanitize target)
    target_compile_options(${target} PRIVATE
        -fsanitize=${CROWNHEAD_SANITIZE} -fno-sanitize-recover=all -g1 -UNDEBUG)
    target_compile_definitions(${target} PRIVATE CROWNHEAD_ONE_CPU _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PRIVATE -fsanitize=${CROWNHEAD_SANITIZE})
    if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
        # A CheckerBoard library and its host each declare the interface's types themselves.
        target_compile_options(${target} PRIVATE -fno-sanitize=function)
    endif()
    if(target MATCHES ${optimised_when_sanitized})
        target_compile_options(${target} PRIVATE -O1)
    endif()

    # The fuzzer follows the parsers closely, the code around them loosely, and no search.
    set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table)
    if(CROWNHEAD_FUZZ AND target MATCHES "^crownhead_(base|notation|wire|protocol|match|book)")
        target_compile_options(${target} PRIVATE ${coverage},trace-cmp)
    elseif(CROWNHEAD_FUZZ AND target MATCHES "^crownhead_(eval|endgame|engine|review|play)")
        target_compile_options(${target} PRIVATE ${coverage})
    endif()
endfunction()

function(crownhead_compile_options target)
    set_property(GLOBAL APPEND PROPERTY CROWNHEAD_TARGETS ${target})
    target_link_libraries(${target} PRIVATE fmt::fmt Threads::Threads)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
    if(CROWNHEAD_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 sees overlapping copies in ordinary string concatenation (its bug 105329).
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND WIN32)
        # GCC spills AVX registers with aligned moves, though it cannot align the stack on Windows
        # (its bug 54412).
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    if(CROWNHEAD_NATIVE)
        target_compile_options(${target} PRIVATE -march=native)
    endif()
    if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT target MATCHES ${optimised_in_release})
        target_compile_options(${target} PRIVATE -O1)
    endif()
    if(CROWNHEAD_SANITIZE)
        crownhead_sanitize(${target})
    endif()
endfunction()
