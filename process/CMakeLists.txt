add_subdirectory(ipc)
redcheck_library(process MLIR LINKS redcheck_ipc)
