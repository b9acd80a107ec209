redcheck_library(generator LINKS redcheck_core rapidcheck)
add_subdirectory(loops)
