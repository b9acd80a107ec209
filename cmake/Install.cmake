# redcheck finds its data and its runner relative to lib/, so these names are fixed.
# Without BUILD_WITH_INSTALL_RPATH, CMake pads the RPATH with empty entries, which mean the working
# directory.
set_target_properties(Redcheck RedcheckPasses redcheck redcheck-opt PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/../lib;${LLVM_LIBRARY_DIR}")
install(TARGETS redcheck redcheck-opt redcheck-runner DESTINATION bin)
install(TARGETS RedcheckPasses DESTINATION lib)
install(TARGETS Redcheck EXPORT Redcheck DESTINATION lib)
install(DIRECTORY tools/include/ DESTINATION include)
install(DIRECTORY corpus/cases/ DESTINATION share/redcheck/corpus)
install(FILES campaign/passes.yaml reports/report.html DESTINATION share/redcheck)
install(PROGRAMS scripts/nightly.py scripts/trend.py scripts/bisect_run.py DESTINATION share/redcheck/scripts)
install(FILES LICENSE README.md CHANGELOG.md DESTINATION share/doc/redcheck)
install(DIRECTORY docs examples DESTINATION share/doc/redcheck)
install(EXPORT Redcheck NAMESPACE Redcheck:: FILE RedcheckTargets.cmake DESTINATION lib/cmake/Redcheck)
configure_file(cmake/RedcheckConfig.cmake.in RedcheckConfig.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/RedcheckConfig.cmake DESTINATION lib/cmake/Redcheck)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The redcheck project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Finds wrong code in MLIR's lowering of reduction loops")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libmlir-22, libllvm22, libomp-22-dev, libstdc++6, zlib1g, libvulkan1, mesa-vulkan-drivers | vulkan-icd")
set(CPACK_STRIP_FILES ON)
include(CPack)
