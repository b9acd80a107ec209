redcheck_library(machine LINKS redcheck_core)
