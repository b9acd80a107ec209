redcheck_library(shrinker MLIR LINKS redcheck_testcase)
