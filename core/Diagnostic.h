#ifndef REDCHECK_CORE_DIAGNOSTIC_H
#define REDCHECK_CORE_DIAGNOSTIC_H

#include "core/Compare.h"
#include "core/FailureKind.h"
#include "core/Verdict.h"

namespace redcheck {

/// A verdict and its cause.
///
/// `message` is only for display. Code that compares, groups or renders
/// diagnostics reads the other fields.
struct Diagnostic {
  Verdict verdict = Verdict::Pass;
  FailureKind kind = FailureKind::None;
  std::string message;
  /// The passes, stages or driver that may have caused the verdict, in
  /// execution order. There are several if the IR between them cannot be
  /// interpreted.
  std::vector<std::string> suspectPasses;
  /// Identifies where the compiler crashed. Empty if that is unknown.
  std::string crashSignature;
  /// The error that MLIR, LLVM or a validator printed, if there is one.
  std::string externalMessage;
  /// The first output that differs from the reference run.
  std::optional<OutputMismatch> mismatch;
  /// The op that faulted or that violates an invariant, if it is known.
  std::string opName;
  /// The two accesses of a data race in the failing run. Empty if it had none.
  std::string race;

  /// The function, input set and thread schedule of the run that gave the
  /// verdict. `inputSetIndex` is unset if the verdict needed no run.
  std::string entry;
  std::optional<size_t> inputSetIndex;
  std::string schedule;
  /// The statistics of the reference run on that input set.
  LoopShapes loopShapes = 0;
  uint64_t steps = 0;

  /// Only the executor showed the failure: all interpretable IR was correct.
  bool isExecutorOnly = false;
  /// The failure did not recur in a new process.
  bool isFlaky = false;

  /// Returns `message` followed by `race`.
  std::string format() const {
    return race.empty() ? message : message + "; " + race;
  }
  /// Returns `suspectPasses` as results show them, separated by commas.
  std::string formatSuspects() const;
  bool isSuspect(std::string_view pass) const {
    return std::ranges::count(suspectPasses, pass) != 0;
  }

  void serialize(auto &archive) {
    archive(verdict, kind, message, suspectPasses, crashSignature,
            externalMessage, mismatch, opName, race, entry, inputSetIndex,
            schedule, loopShapes, steps, isExecutorOnly, isFlaky);
  }
};

Diagnostic makeInconclusive(std::string message,
                            FailureKind kind = FailureKind::None);
Diagnostic makeUnsupported(std::string message,
                           FailureKind kind = FailureKind::Unsupported);
Diagnostic makeInvalidIR(FailureKind kind, std::string message);
/// Returns the diagnostic for an error of MLIR's verifier or of a validator.
Diagnostic makeVerifierError(const std::string &externalMessage);
/// `description` completes the sentence "redcheck itself ...".
Diagnostic makeInternalError(std::string_view description);

} // namespace redcheck

#endif
