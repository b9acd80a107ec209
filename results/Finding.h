#ifndef REDCHECK_RESULTS_FINDING_H
#define REDCHECK_RESULTS_FINDING_H

#include "testcase/Failure.h"

/// In this directory, `forEachField` passes each stored field of a struct to a
/// visitor, together with its JSON key.
namespace redcheck::results {

/// A check result as text. Unknown fields are empty.
struct FailureDetails {
  static FailureDetails fromResult(const CheckResult &result);

  void forEachField(auto &&visit) {
    visit("kind", verdict);
    visit("pass", passes);
    visit("flaky", isFlaky);
    visit("target", target);
    visit("executor", executor);
    visit("message", message);
    visit("race", race);
    visit("site", crashSignature);
    visit("entry", entry);
    visit("call", call);
    visit("input", input);
    visit("schedule", schedule);
  }

  Verdict verdict = Verdict::Pass;
  /// The suspect passes, separated by commas.
  std::string passes;
  bool isFlaky = false;
  std::string target;
  std::string executor;
  /// The result of `Diagnostic::format`, which ends with `race`.
  std::string message;
  std::string race;
  std::string crashSignature;
  std::string entry;
  /// The call with its arguments, such as "@f(1 : i32)". Long buffers are
  /// truncated.
  std::string call;
  /// The complete arguments, as MLIR attributes.
  std::vector<std::string> input;
  std::string schedule;
};

/// A group of duplicate failures. The details are those of the representative,
/// which is the failure with the lowest case index.
struct Finding : FailureDetails {
  static Finding fromFailure(const Failure &failure);

  /// Also updates the path in `command`.
  void setReproducerPath(const std::string &path);

  void forEachField(auto &&visit) {
    FailureDetails::forEachField(visit);
    visit("id", id);
    visit("count", count);
    visit("first_case", firstCase);
    visit("first_seconds", firstSeconds);
    visit("ops", opCount);
    visit("pipeline", pipeline);
    visit("trigger", signature);
    visit("shrink_seconds", shrinkSeconds);
    visit("shrunk", isShrunk);
    visit("known", isKnown);
    visit("known_as", knownAs);
    visit("exposed", isExposed);
    visit("reproducer", reproducerPath);
    visit("command", command);
    visit("before", before);
    visit("after", after);
  }

  std::string id;
  uint64_t count = 0;
  uint64_t firstCase = 0;
  /// The time from the start of the campaign to the first occurrence.
  double firstSeconds = 0;
  uint64_t opCount = 0;
  std::string pipeline;
  FailureSignature signature;
  double shrinkSeconds = 0;
  /// False if the run ended, or was saved, before shrinking had finished.
  bool isShrunk = true;
  bool isKnown = false;
  /// The path of the matching corpus case.
  std::string knownAs;
  /// A regression that only exposes a bug which the base has too.
  bool isExposed = false;
  std::string reproducerPath;
  /// The shell command that repeats the failure.
  std::string command;
  /// The shrunk program, and the output of the failing pass on it.
  std::string before;
  std::string after;
};

/// Keyed by finding id.
using Findings = std::map<std::string, Finding>;

/// Returns internal errors first, then new findings, then known ones, each in
/// the order of their first cases.
std::vector<const Finding *> sortFindings(const Findings &findings);

} // namespace redcheck::results

#endif
