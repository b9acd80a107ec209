#ifndef REDCHECK_HARNESS_PARSEPROGRAM_H
#define REDCHECK_HARNESS_PARSEPROGRAM_H

#include "harness/Toolchain.h"
#include "testcase/TestCase.h"

namespace redcheck::harness {

/// Parses the source of `testCase` and records its size in the worker status.
/// Fails if it is invalid or lacks the entry function.
llvm::Expected<lowering::OwnedModule> parseProgram(const TestCase &testCase,
                                                   Toolchain &toolchain);

/// Like `parseProgram`, for the reference of a case that has one.
llvm::Expected<lowering::OwnedModule> parseReference(const TestCase &testCase,
                                                     Toolchain &toolchain);

/// Like `parseProgram`, but returns null on an error.
lowering::OwnedModule tryParseProgram(const TestCase &testCase,
                                      Toolchain &toolchain);

} // namespace redcheck::harness

#endif
