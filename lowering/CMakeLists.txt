add_subdirectory(passes)
redcheck_library(lowering MLIR LINKS redcheck_ipc redcheck_passes)
