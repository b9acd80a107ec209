redcheck_library(corpus MLIR LINKS redcheck_triage)

# redcheck finds the cases relative to its own path.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/redcheck)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/cases ${PROJECT_BINARY_DIR}/share/redcheck/corpus SYMBOLIC)
