#ifndef REDCHECK_TESTCASE_CASEHEADER_H
#define REDCHECK_TESTCASE_CASEHEADER_H

#include "testcase/Expectation.h"

#include "mlir/IR/MLIRContext.h"

/// A case header is the `// key: value` comment lines at the top of a case
/// file. docs/findings.md lists the keys.
namespace redcheck {

inline constexpr unsigned kCaseFormatVersion = 2;

/// Applies the header of `testCase.source` to `testCase` and `expectation`,
/// migrating an older format. Without a version line the comments may be
/// unrelated to redcheck, so only a complete `pipeline` line is read.
llvm::Error parseHeader(TestCase &testCase, Expectation &expectation,
                        mlir::MLIRContext &context);

std::string formatHeader(const TestCase &testCase,
                         const Expectation &expectation = {});

/// Formats one header line. Neither lit nor FileCheck finds a directive in it.
std::string formatHeaderLine(llvm::StringRef key, llvm::StringRef value);

} // namespace redcheck

#endif
