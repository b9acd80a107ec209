# The tests are a library, since an executable cannot reuse the precompiled header.
redcheck_library(unit MLIR OBJECT LINKS redcheck_campaign redcheck_reports GTest::gmock)
target_compile_definitions(redcheck_unit
  PRIVATE REDCHECK_RUNNER="$<TARGET_FILE:redcheck-runner>")

add_executable(redcheck-unit-tests)
target_link_libraries(redcheck-unit-tests PRIVATE redcheck_unit GTest::gtest_main)
add_test(NAME unit COMMAND redcheck-unit-tests --gtest_brief=1)
set_tests_properties(unit PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1;ASAN_OPTIONS=allow_user_poisoning=0:detect_leaks=0")
