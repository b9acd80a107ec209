#include "corpus/KnownBugs.h"

#include "harness/Preparation.h"
#include "triage/Triage.h"

namespace redcheck::corpus {

/// Returns false if the case names a pass or a target that is unavailable.
bool KnownBugs::prepare(CaseFile &corpusCase) {
  return !errorToBool(
      harness::prepareConfig(corpusCase.testCase.config, sandbox.toolchain));
}

/// Computes the signature of a case that stores none, such as a handwritten
/// one, by shrinking it.
void KnownBugs::deriveSignature(CaseFile &corpusCase) {
  CaseReport report;
  if (prepare(corpusCase))
    report = triage::Triage(sandbox, triage::kCampaignShrinkBudget)
                 .checkAndTriage({corpusCase.testCase});
  Expectation &expectation = corpusCase.expectation;
  if (report.failures.empty()) {
    expectation.verdicts.clear();
    return;
  }
  const Failure &failure = report.failures.front();
  expectation.failingPasses = failure.result.diagnostic.suspectPasses;
  expectation.signature = failure.signature;
}

/// Runs the case, since its stored crash signature may be from another build.
const std::string &KnownBugs::getCurrentCrashSignature(CaseFile &corpusCase) {
  auto [entry, isNew] = currentCrashSignatures.try_emplace(&corpusCase);
  if (isNew && prepare(corpusCase))
    entry->second =
        sandbox.check({corpusCase.testCase, {.quarantineFrees = true}})
            .diagnostic.crashSignature;
  return entry->second;
}

bool KnownBugs::hasSameSignature(CaseFile &corpusCase, const Failure &failure) {
  const Expectation &expectation = corpusCase.expectation;
  const std::string &crashSignature = failure.result.diagnostic.crashSignature;
  bool hasEqualTraits = expectation.signature == failure.signature;
  if (crashSignature.empty())
    return hasEqualTraits;
  // Without the quarantine, a use after free crashes in arbitrary functions, so
  // equal traits must suffice.
  bool mayHaveUnstableStack =
      sandbox.toolchain.hasExternalCompiler() || expectation.isFlaky;
  return expectation.crashSignature == crashSignature ||
         getCurrentCrashSignature(corpusCase) == crashSignature ||
         (mayHaveUnstableStack && hasEqualTraits);
}

std::string KnownBugs::findMatch(const Failure &failure) {
  const Diagnostic &diagnostic = failure.result.diagnostic;
  if (diagnostic.verdict == Verdict::InternalError ||
      (failure.signature.empty() && diagnostic.crashSignature.empty()))
    return "";
  for (CaseFile &corpusCase : cases) {
    auto &[testCase, expectation] = corpusCase;
    if (expectation.getVerdict(majorVersion) != diagnostic.verdict)
      continue;
    if (expectation.signature.empty() &&
        (testCase.config.isLowered() ||
         testCase.config.pipeline.contains(diagnostic.formatSuspects())))
      deriveSignature(corpusCase);
    if (expectation.failingPasses == diagnostic.suspectPasses &&
        hasSameSignature(corpusCase, failure))
      return testCase.name;
  }
  return "";
}

} // namespace redcheck::corpus
