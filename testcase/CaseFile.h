#ifndef REDCHECK_TESTCASE_CASEFILE_H
#define REDCHECK_TESTCASE_CASEFILE_H

#include "testcase/Expectation.h"

#include "mlir/IR/MLIRContext.h"

namespace redcheck {

/// MLIR's parser recurses on brackets, so deeper nesting overflows the stack.
inline constexpr unsigned kMaxBracketDepth = 1000;

struct CaseFile {
  TestCase testCase;
  Expectation expectation;
};

/// Reads the file at `path`, or standard input for "-", and applies its header.
llvm::Expected<CaseFile> readCaseFile(const std::string &path,
                                      mlir::MLIRContext &context);

/// Splits the source of `testCase` at each `// -----` line. Unlike
/// `mlir::splitAndProcessBuffer`, it does not split at a longer row of dashes,
/// which is a common comment in files that are not lit tests.
std::vector<TestCase> splitTestCase(TestCase testCase);

} // namespace redcheck

#endif
