# What `cmake --install` and CPack give: the component `program`, and `library` for other projects.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/crownhead)
get_property(libraries GLOBAL PROPERTY CROWNHEAD_TARGETS)
list(JOIN library_modules | any_module)
list(FILTER libraries INCLUDE REGEX "^crownhead_(${any_module})")
list(REMOVE_ITEM libraries crownhead_base_program)
install(TARGETS ${libraries} EXPORT crownhead COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
list(TRANSFORM library_modules PREPEND include/crownhead/ OUTPUT_VARIABLE headers)
install(DIRECTORY ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/crownhead COMPONENT library
        PATTERN program EXCLUDE)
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
# crownhead.html needs Emscripten. So only a package insists on it, and makes it if it is not given.
set(CROWNHEAD_HTML "" CACHE FILEPATH "A crownhead.html that scripts/web has made")
if(CROWNHEAD_HTML)
    install(FILES ${CROWNHEAD_HTML} DESTINATION share/crownhead RENAME crownhead.html)
else()
    install(FILES build/site/crownhead.html DESTINATION share/crownhead OPTIONAL)
    set(CPACK_INSTALL_COMMANDS ${PROJECT_SOURCE_DIR}/scripts/web)
endif()
install(DIRECTORY positions DESTINATION share/crownhead)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_BINARY_DIR}/compact_enc_det.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Installs what the program prints for these arguments.
function(crownhead_install_output folder name)
    set(file ${PROJECT_BINARY_DIR}/shell_files/${name})
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/shell_files)
    add_custom_command(TARGET crownhead_shell_files POST_BUILD COMMAND crownhead ${ARGN} > ${file})
    install(FILES ${file} DESTINATION ${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
    add_custom_target(crownhead_shell_files ALL DEPENDS crownhead)
    crownhead_install_output(${CMAKE_INSTALL_MANDIR}/man6 crownhead.6 manual)
    set(data ${CMAKE_INSTALL_DATADIR})
    crownhead_install_output(${data}/bash-completion/completions crownhead completion bash)
    crownhead_install_output(${data}/zsh/vendor-completions _crownhead completion zsh)
    crownhead_install_output(${data}/fish/vendor_completions.d crownhead.fish completion fish)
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
