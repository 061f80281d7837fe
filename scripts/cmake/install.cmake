# What `cmake --install` and CPack give: the component `program`, and `library` for other projects.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/crownhead)
foreach(module IN LISTS library_modules ITEMS endgame_format endgame_probe endgame_build)
    set_target_properties(crownhead_${module} PROPERTIES EXPORT_NAME ${module})
    install(TARGETS crownhead_${module} EXPORT crownhead COMPONENT library
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
list(TRANSFORM library_modules PREPEND include/crownhead/ OUTPUT_VARIABLE headers)
install(DIRECTORY ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/crownhead COMPONENT library)
install(EXPORT crownhead NAMESPACE crownhead:: FILE targets.cmake
        DESTINATION ${package_folder} COMPONENT library)
file(CONFIGURE OUTPUT package/crownhead-config.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(nlohmann_json)
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
]])
write_basic_package_version_file(package/crownhead-config-version.cmake
    COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder} COMPONENT library)

if(NOT CROWNHEAD_PROGRAM)
    return()
endif()

# `crownhead gui` looks for its files in ../share/crownhead, so these two places are fixed.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS crownhead DESTINATION bin)
install(PROGRAMS scripts/gui.py DESTINATION share/crownhead)
install(DIRECTORY scripts/gui/bridge scripts/gui/page DESTINATION share/crownhead/gui
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY positions DESTINATION share/crownhead)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_BINARY_DIR}/compact_enc_det.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Installs what the program prints for these arguments.
function(crownhead_install_printed folder name)
    set(file ${PROJECT_BINARY_DIR}/printed/${name})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
    add_custom_command(TARGET crownhead_printed POST_BUILD COMMAND crownhead ${ARGN} > ${file})
    install(FILES ${file} DESTINATION ${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
    add_custom_target(crownhead_printed ALL DEPENDS crownhead)
    crownhead_install_printed(${CMAKE_INSTALL_MANDIR}/man6 crownhead.6 manual)
    set(data ${CMAKE_INSTALL_DATADIR})
    crownhead_install_printed(${data}/bash-completion/completions crownhead completion bash)
    crownhead_install_printed(${data}/zsh/vendor-completions _crownhead completion zsh)
    crownhead_install_printed(${data}/fish/vendor_completions.d crownhead.fish completion fish)
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_COMPONENTS_ALL program library)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Crownhead authors")
set(CPACK_PACKAGE_DESCRIPTION "Plays English checkers and other draughts, and analyses games.")
string(TOLOWER crownhead-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
    CPACK_PACKAGE_FILE_NAME)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME crownhead)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS python3)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libcrownhead-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libfmt-dev, libutf8proc-dev, nlohmann-json3-dev")
include(CPack)
