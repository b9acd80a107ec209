redcheck_library(core LINKS cereal::cereal)
