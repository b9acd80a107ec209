find_package(GTest REQUIRED)
find_program(LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

add_subdirectory(doubles)
add_subdirectory(fuzzers)
add_subdirectory(unit)

foreach(suite campaign cli oracle passes runners triage)
  add_test(NAME lit-${suite}
    COMMAND ${LIT} --succinct --verbose --no-progress-bar
            -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${LLVM_TOOLS_BINARY_DIR}
            -Dcc=${CMAKE_C_COMPILER} -Dcxx=${CMAKE_CXX_COMPILER} -Dsanitized=${REDCHECK_SANITIZE}
            -Dllvm_libraries=${LLVM_LIBRARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
endforeach()

# Upstream mlir-opt can load a sanitized plugin only with the sanitizer's runtime.
if(REDCHECK_SANITIZE)
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bin/mlir-opt
    CONTENT "#!/bin/sh\nLD_PRELOAD='${runtime}' exec '${LLVM_TOOLS_BINARY_DIR}/mlir-opt' \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
