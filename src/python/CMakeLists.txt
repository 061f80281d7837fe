# The extension crownhead._core, which pyproject.toml builds.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(_core PRIVATE crownhead::engine crownhead::notation fmt::fmt nlohmann_json::nlohmann_json)
target_compile_options(_core PRIVATE -O2 -Wall -Wextra $<$<BOOL:${CROWNHEAD_WERROR}>:-Werror> -Wno-restrict)
nanobind_add_stub(core_stub MODULE _core OUTPUT _core.pyi PYTHON_PATH $<TARGET_FILE_DIR:_core> DEPENDS _core)

install(TARGETS _core LIBRARY DESTINATION crownhead COMPONENT python)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_core.pyi ${PROJECT_BINARY_DIR}/compact_enc_det.txt
        DESTINATION crownhead COMPONENT python)
