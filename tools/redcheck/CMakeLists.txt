redcheck_library(commands MLIR OBJECT
  LINKS redcheck_campaign redcheck_corpus redcheck_reports CLI11::CLI11)
target_include_directories(redcheck_commands PRIVATE ../include)
target_compile_definitions(redcheck_commands PRIVATE REDCHECK_VERSION="${PROJECT_VERSION}")
