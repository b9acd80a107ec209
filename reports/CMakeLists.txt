redcheck_library(reports MLIR LINKS redcheck_results)
target_compile_definitions(redcheck_reports PRIVATE REDCHECK_VERSION="${PROJECT_VERSION}")

configure_file(report.html ${PROJECT_BINARY_DIR}/share/redcheck/report.html COPYONLY)
