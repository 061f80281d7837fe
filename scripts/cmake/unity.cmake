# Chooses which sources a unity build joins into one file.
#
# Joined sources can see each other's file-local names. So two sources are joined only when neither
# mentions a name that is local to the other, and each then means what it would mean alone. The
# names are read from the layout that clang-format gives: a declaration in an anonymous namespace
# starts in the first column.

# Sets `local` to the names that `source` declares for itself, and `used` to all that it mentions.
function(crownhead_read_names source local used)
    file(READ ${source} code)
    string(REPLACE "\nnamespace {" "\n@begin" code "${code}")
    string(REPLACE "\n}  // namespace\n" "\n@end\n" code "${code}")
    # Comments, literals, includes and members name nothing at namespace scope.
    string(REGEX REPLACE "\\\\.|'[\"@]'" "" code "${code}")
    string(REGEX REPLACE "//[^\n]*|\"[^\"\n]*\"|#include [^\n]*|(\\.|->|std::|fmt::)[A-Za-z_0-9]+" ""
           code "${code}")
    string(REGEX MATCHALL "[A-Za-z_][A-Za-z_0-9]*" names "${code}")
    list(REMOVE_DUPLICATES names)
    set(${used} ${names} PARENT_SCOPE)

    string(REGEX MATCHALL "@begin[^@]*|\n(static|using) [^\n]*" code "${code}")
    string(REGEX REPLACE "\ntemplate <[^\n]*|<[^<>\n]*>|\\[\\[[a-z_:, ]*\\]\\]| final| : [^\n]*" ""
           code "${code}")
    string(REGEX MATCHALL "\n[A-Za-z][^][\n(={;]*" declarations "${code}")
    list(FILTER declarations EXCLUDE REGEX "^\n(public|protected|private|static_assert|using namespace)|::[^ ]* *$")
    list(TRANSFORM declarations REPLACE "^.*[\n *&]([A-Za-z_0-9]+) *$" "\\1")
    set(${local} ${declarations} PARENT_SCOPE)
endfunction()

function(crownhead_lists_meet first second result)
    set(rest ${${second}})
    list(REMOVE_ITEM rest ${${first}})
    string(COMPARE NOTEQUAL "${rest}" "${${second}}" differ)
    set(${result} ${differ} PARENT_SCOPE)
endfunction()

# Puts each of the sources in the first group of at most `limit` files that it does not clash with.
function(crownhead_group_sources target limit)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    # An edit can bring a clash.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    foreach(source IN LISTS ARGN)
        crownhead_read_names(${source} local used)
        set(group 0)
        while(files_${group})
            crownhead_lists_meet(local_${group} used sees_theirs)
            crownhead_lists_meet(local used_${group} hides_theirs)
            list(LENGTH files_${group} size)
            if(size LESS limit AND NOT sees_theirs AND NOT hides_theirs)
                break()
            endif()
            math(EXPR group "${group} + 1")
        endwhile()
        list(APPEND files_${group} ${source})
        list(APPEND local_${group} ${local})
        list(APPEND used_${group} ${used})
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
