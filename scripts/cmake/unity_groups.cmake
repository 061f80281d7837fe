# Chooses which sources may be joined into one file, for a unity build or for clang-tidy.
#
# Joined sources can see each other's file-local names. So two sources are joined only when neither
# mentions a name that is local to the other. The names are read from the layout that clang-format
# gives, in which a declaration at namespace scope starts in the first column.
#
# `cmake -DSOURCES=LIST -P` on this file prints the group of each source.
cmake_policy(VERSION 3.22)

# Sets `local` to the names that `source` declares for itself, and `mentioned` to all that it uses.
# A function is written `name(`, since a variable called the same does it no harm.
function(crownhead_read_names source local mentioned)
    file(READ ${source} code)
    string(REPLACE "\nnamespace {" "\n@begin" code "${code}")
    string(REPLACE "\n}  // namespace\n" "\n@end\n" code "${code}")
    # Literals and comments are dropped. Escapes go first, so that a literal ends at its next quote.
    string(REGEX REPLACE "\\\\.|'[\"@]'" "" code "${code}")
    set(name "[A-Za-z_][A-Za-z_0-9]*")
    string(REGEX REPLACE "R\"[^\"]*\"|\"[^\"\n]*\"|//[^\n]*|#include [^\n]*" "" code "${code}")
    # A member, or a library's name, cannot be mistaken for a local one.
    string(REGEX REPLACE "(\\.|->|std::|fmt::)${name}" "\\1" code "${code}")

    string(REGEX MATCHALL "${name}[(<]?" calls "${code}")
    list(REMOVE_DUPLICATES calls)
    list(TRANSFORM calls REPLACE "<" "(")
    list(TRANSFORM calls REPLACE "\\(" "" OUTPUT_VARIABLE names)
    set(${mentioned} ${calls} ${names} PARENT_SCOPE)

    string(REGEX MATCHALL "@begin[^@]*|\n(static|using) [^\n]*" code "${code}")
    set(decoration "\ntemplate <[^\n]*|<[^<>\n]*>|\\[\\[[^]]*\\]\\] ?| final| : [^\n]*")
    string(REGEX REPLACE "${decoration}" "" code "${code}")
    string(REGEX MATCHALL "\n[A-Za-z][^][\n(={;]*\\(?" declarations "${code}")
    list(FILTER declarations EXCLUDE REGEX "^\n(using )?namespace ")
    list(TRANSFORM declarations REPLACE "^.*[\n *&](${name}\\(?) *$" "\\1")
    list(FILTER declarations INCLUDE REGEX "^${name}\\(?$")
    list(FILTER declarations EXCLUDE REGEX "^(static_assert|[A-Z_]+)\\($")
    set(${local} ${declarations} PARENT_SCOPE)
endfunction()

# Sets `result` to whether the lists named `few` and `many` have an item in common.
function(crownhead_lists_overlap few many result)
    set(rest ${${few}})
    list(REMOVE_ITEM rest ${${many}})
    string(COMPARE NOTEQUAL "${rest}" "${${few}}" overlap)
    set(${result} ${overlap} PARENT_SCOPE)
endfunction()

# Sets `result` to a group number for each source: the first group that it does not clash with.
function(crownhead_unity_groups result)
    set(groups "")
    foreach(source IN LISTS ARGN)
        crownhead_read_names(${source} local mentioned)
        set(group 0)
        while(TRUE)
            crownhead_lists_overlap(local_${group} mentioned mentions_theirs)
            crownhead_lists_overlap(local mentioned_${group} is_mentioned)
            if(NOT mentions_theirs AND NOT is_mentioned)
                break()
            endif()
            math(EXPR group "${group} + 1")
        endwhile()
        list(APPEND local_${group} ${local})
        list(APPEND mentioned_${group} ${mentioned})
        list(REMOVE_DUPLICATES mentioned_${group})
        list(APPEND groups ${group})
    endforeach()
    set(${result} ${groups} PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    crownhead_unity_groups(groups ${SOURCES})
    message("${groups}")
endif()
