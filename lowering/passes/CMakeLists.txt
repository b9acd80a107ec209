redcheck_library(passes MLIR LINKS redcheck_core)

set(declarations ${PROJECT_BINARY_DIR}/include/passes/lowering/passes/Passes.h.inc)
list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE tablegen_includes)
add_custom_command(
  OUTPUT ${declarations}
  COMMAND mlir-tblgen -gen-pass-decls -name Redcheck ${tablegen_includes}
          ${CMAKE_CURRENT_SOURCE_DIR}/Passes.td -o ${declarations}
  DEPENDS Passes.td)
add_custom_target(redcheck_pass_declarations DEPENDS ${declarations})
add_dependencies(redcheck_passes redcheck_pass_declarations)
