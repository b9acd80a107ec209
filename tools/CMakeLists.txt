add_subdirectory(redcheck)

add_library(Redcheck SHARED)
target_link_libraries(Redcheck PRIVATE redcheck_commands PUBLIC MLIR LLVM)
target_link_options(Redcheck PRIVATE LINKER:-Bsymbolic-functions)
target_include_directories(Redcheck PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
add_dependencies(Redcheck redcheck-runner)

add_executable(redcheck redcheck.cpp)
target_link_libraries(redcheck PRIVATE Redcheck redcheck_mlir)

add_executable(redcheck-runner redcheck-runner.cpp)
target_link_libraries(redcheck-runner PRIVATE redcheck_drivers CLI11::CLI11)
target_compile_definitions(redcheck-runner PRIVATE REDCHECK_VERSION="${PROJECT_VERSION}")

add_executable(redcheck-opt redcheck-opt.cpp)
target_link_libraries(redcheck-opt PRIVATE redcheck_passes)

add_library(RedcheckPasses MODULE Plugin.cpp)
target_link_libraries(RedcheckPasses PRIVATE redcheck_passes)
target_compile_definitions(RedcheckPasses PRIVATE REDCHECK_VERSION="${PROJECT_VERSION}")
set_target_properties(RedcheckPasses PROPERTIES PREFIX "")
