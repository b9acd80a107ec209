# The drivers are loaded at run time, so only Vulkan's headers are needed.
redcheck_library(drivers LINKS redcheck_bundle Vulkan::Headers ${CMAKE_DL_LIBS})
