# The interpreter's arithmetic must round exactly as it is written.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    -ffp-contract=off -fno-semantic-interposition)

if(REDCHECK_SANITIZE)
  # The vptr and function checks need type information that LLVM's libraries lack.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr,function -fno-sanitize-recover=all)
  add_compile_options(${sanitizers})
  add_link_options(${sanitizers})
endif()

# Link only the shared libraries. Mixing in static LLVM components aborts at start-up.
add_library(redcheck_mlir INTERFACE)
target_include_directories(redcheck_mlir SYSTEM
                           INTERFACE ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_link_libraries(redcheck_mlir INTERFACE MLIR LLVM)

# Parsing MLIR's headers takes most of the compile time of a file that uses them.
add_library(redcheck_precompiled OBJECT ${PROJECT_SOURCE_DIR}/cmake/Precompiled.cpp)
target_link_libraries(redcheck_precompiled PRIVATE redcheck_mlir)
# A package upgrade installs headers with old timestamps. Ninja would then keep the precompiled
# header, and clang would reject it.
target_compile_options(redcheck_precompiled
                       PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
target_precompile_headers(redcheck_precompiled
                          PRIVATE ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)

# Sets `result` to the files in the current directory and its subdirectories, except for the
# subdirectories that have their own CMakeLists.txt. The paths are relative to the project root.
function(redcheck_collect_files result)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.cpp *.h *.def)
  file(GLOB nested_lists RELATIVE ${PROJECT_SOURCE_DIR} */CMakeLists.txt)
  foreach(nested_list IN LISTS nested_lists)
    cmake_path(GET nested_list PARENT_PATH nested_directory)
    list(FILTER files EXCLUDE REGEX "^${nested_directory}/")
  endforeach()
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# redcheck_library(NAME [MLIR] [OBJECT] [LINKS ...])
#
# Builds the library redcheck_NAME from the current directory.
#
# The project root is not on the include path. Each library instead exports a directory of
# forwarding headers, so a file can include only the headers of the libraries that it links. That
# enforces the layering.
function(redcheck_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MLIR;OBJECT" "" "LINKS")
  set(target redcheck_${name})
  set(include_directory ${PROJECT_BINARY_DIR}/include/${name})
  if(arg_OBJECT)
    add_library(${target} OBJECT)
  else()
    add_library(${target} STATIC)
  endif()
  redcheck_collect_files(files)
  foreach(file IN LISTS files)
    if(file MATCHES "\\.cpp$")
      target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/${file})
    else()
      file(CONFIGURE OUTPUT ${include_directory}/${file}
           CONTENT "#include \"${PROJECT_SOURCE_DIR}/${file}\"\n")
    endif()
  endforeach()
  target_include_directories(${target} PUBLIC ${include_directory})
  target_link_libraries(${target} PUBLIC ${arg_LINKS})
  if(arg_MLIR)
    target_link_libraries(${target} PUBLIC redcheck_mlir)
    target_precompile_headers(${target} REUSE_FROM redcheck_precompiled)
  endif()
endfunction()
