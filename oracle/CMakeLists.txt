redcheck_library(oracle MLIR LINKS redcheck_machine)
