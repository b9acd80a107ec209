#ifndef REDCHECK_TESTS_UNIT_SUPPORT_H
#define REDCHECK_TESTS_UNIT_SUPPORT_H

#include "harness/Toolchain.h"
#include "testcase/CheckResult.h"
#include "testcase/TestCase.h"

namespace redcheck::test {

/// Returns the toolchain that all tests share. It uses a GPU only if the
/// environment variable REDCHECK_TEST_ON_GPU is set.
harness::Toolchain &getToolchain();

/// Throws if `source` is not valid MLIR.
lowering::OwnedModule parseModule(llvm::StringRef source);

/// Checks the cases in worker processes, so that a crash fails only one.
std::vector<CheckResult> checkCases(const std::vector<CheckRequest> &requests);

/// Returns an empty string if the case passed.
std::string formatFailure(const CheckResult &result);

/// Returns the bit patterns of the boundary and special values of `type`.
std::vector<uint64_t> getEdgeValues(ScalarType type);

} // namespace redcheck::test

#endif
