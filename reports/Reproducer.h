#ifndef REDCHECK_REPORTS_REPRODUCER_H
#define REDCHECK_REPORTS_REPRODUCER_H

#include "lowering/Compiler.h"
#include "testcase/Failure.h"

namespace redcheck::reports {

/// Where a failure was found, and how to repeat it.
struct Provenance {
  /// The version of the compiler under test. Empty if it is unknown.
  std::string compilerVersion;
  /// A file name, or a name such as "seed-1-case-17".
  std::string caseName;
  lowering::Plugins plugins;
  /// The shell command that repeats the failure. May be empty.
  std::string command;
};

// Both functions require `failure.reproducer`.

/// Returns a self-contained case file that is also a lit test.
std::string formatReproducer(const Failure &failure,
                             const Provenance &provenance);
/// Returns the draft of an upstream bug report, in Markdown.
std::string formatBugReport(const Failure &failure,
                            const Provenance &provenance);

} // namespace redcheck::reports

#endif
