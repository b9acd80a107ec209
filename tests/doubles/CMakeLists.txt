add_library(PlantedFaults MODULE GpuFaults.cpp InjectFault.cpp LoopFaults.cpp)
target_include_directories(PlantedFaults PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(PlantedFaults PRIVATE redcheck_mlir)
target_precompile_headers(PlantedFaults REUSE_FROM redcheck_precompiled)
set_target_properties(PlantedFaults PROPERTIES PREFIX "")

add_library(FakeCuda SHARED FakeCuda.cpp)
target_link_libraries(FakeCuda PRIVATE redcheck_runners)
set_target_properties(FakeCuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/fake-cuda)
