#ifndef REDCHECK_TESTCASE_EXPECTATION_H
#define REDCHECK_TESTCASE_EXPECTATION_H

#include "testcase/Failure.h"

namespace redcheck {

/// The result that the header of a case file expects.
struct Expectation {
  /// Returns the verdict for a major version of MLIR, or nothing if all listed
  /// versions are newer. A header that lists none expects a pass.
  std::optional<Verdict> getVerdict(unsigned majorVersion) const;

  /// Each verdict applies from its major version up to the next listed one.
  std::map<unsigned, Verdict> verdicts;
  std::vector<std::string> failingPasses;
  FailureSignature signature;
  /// The crash signature in the build in which the failure was found.
  std::string crashSignature;
  bool isFlaky = false;
};

/// Returns the major number of a version such as "22.1.8". An unknown version
/// counts as the newest.
unsigned parseMajorVersion(llvm::StringRef version);

} // namespace redcheck

#endif
