add_subdirectory(bundle)
add_subdirectory(drivers)
redcheck_library(runners MLIR
  LINKS redcheck_bundle redcheck_machine SPIRV-Tools-static SPIRV-Headers::SPIRV-Headers)
target_compile_definitions(redcheck_runners PRIVATE REDCHECK_LLVM_LIBRARY_DIR="${LLVM_LIBRARY_DIR}")
