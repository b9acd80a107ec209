redcheck_library(campaign MLIR LINKS redcheck_loops redcheck_results redcheck_triage)

configure_file(passes.yaml ${PROJECT_BINARY_DIR}/share/redcheck/passes.yaml COPYONLY)
