# Builds a redcheck executable that links a downstream project's passes and dialects:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=/where/redcheck/is/installed
#   cmake --build build
#   build/my-redcheck fuzz --target interp --pipeline 'func.func(drop-single-trips)'
cmake_minimum_required(VERSION 3.25)
# MLIR's CMake package requires the C language to be enabled.
project(my-redcheck LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(Redcheck REQUIRED)
add_executable(my-redcheck main.cpp)
target_link_libraries(my-redcheck PRIVATE Redcheck::Redcheck)
