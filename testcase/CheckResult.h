#ifndef REDCHECK_TESTCASE_CHECKRESULT_H
#define REDCHECK_TESTCASE_CHECKRESULT_H

#include "core/Diagnostic.h"
#include "core/TargetInfo.h"

#include <map>

namespace redcheck {

/// What ran on one target.
struct TargetRun {
  std::string executor;
  /// The number of input sets that were executed and compared.
  uint64_t executionCount = 0;
  bool ranParallelReduction = false;
  /// The program got a verdict there. A GPU target also needs a kernel launch.
  bool isJudged = false;

  void serialize(auto &archive) {
    archive(executor, executionCount, ranParallelReduction, isJudged);
  }
};

/// The coverage of a check, which is recorded regardless of its verdict.
struct CheckCoverage {
  /// Keyed by the target that executed the code.
  std::map<Target, TargetRun> targetRuns;
  /// The steps under test that changed the program: "pipeline", or stage names.
  std::vector<std::string> changingSteps;
  /// Whether each pass under test changed it, where the compiler reports that.
  std::map<std::string, bool> passChanges;
  unsigned opCount = 0;
  unsigned functionCount = 0;
  /// Maps each function that was not judged to the reason.
  std::map<std::string, std::string> skippedFunctions;
  /// The number of input sets on which the program itself is ill-defined.
  unsigned droppedInputCount = 0;

  void serialize(auto &archive) {
    archive(targetRuns, changingSteps, passChanges, opCount, functionCount,
            skippedFunctions, droppedInputCount);
  }
};

/// Whether a sandbox process survived a request.
enum class ProcessState : uint8_t { Alive, Died, TimedOut };

/// The result of checking one test case on all its targets.
struct CheckResult {
  /// Returns the target to name in a report.
  Target getReportedTarget() const {
    return executor.empty() ? target : executedTarget;
  }

  /// The most severe diagnostic, and the requested target that gave it.
  Diagnostic diagnostic;
  Target target = Target::Interp;
  /// Differs from `target` if a step under test converted the program for
  /// another target.
  Target executedTarget = Target::Interp;
  /// Empty if `diagnostic` did not come from an execution on the target.
  std::string executor;
  /// The input set that `diagnostic` refers to, unless it is too large to show.
  std::optional<InputSet> input;
  /// For a finding, the sorted names of the ops that the steps under test
  /// introduced.
  std::vector<std::string> addedOps;
  /// Maps each other failing function to its message.
  std::map<std::string, std::string> otherFailures;
  CheckCoverage coverage;
  ProcessState processState = ProcessState::Alive;

  // If one of the following four fields is set, there is no verdict.

  /// The parse error, if the program could not be parsed.
  std::string inputError;
  /// The reason why a device cannot run any kernel. This ends a campaign.
  std::string environmentError;
  /// See `CheckOptions::skipIfUnchanged`.
  bool isUnchanged = false;
  /// See `CheckOptions::forbidExternalCompiler`.
  bool needsExternalCompiler = false;

  /// With both `useInProcessCompiler` and `precompiledOutput`, the output of
  /// the linked MLIR for the same step.
  std::string inProcessOutput;

  void serialize(auto &archive) {
    archive(diagnostic, target, executedTarget, executor, input, addedOps,
            otherFailures, coverage, processState, inputError, environmentError,
            isUnchanged, needsExternalCompiler, inProcessOutput);
  }
};

} // namespace redcheck

#endif
