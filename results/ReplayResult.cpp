#include "results/ReplayResult.h"

#include "llvm/Support/FormatVariadic.h"

namespace redcheck::results {

std::string_view stringifyReplayStatus(ReplayResult::Status status) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"as expected", "skipped", "newly fails", "newly fixed", "changed"});
  return kNames[size_t(status)];
}

static ReplayResult::Status classifyReplay(const Expectation &expectation,
                                           Verdict expected,
                                           const Diagnostic &actual) {
  using enum ReplayResult::Status;
  if (!isFinding(expected)) {
    if (actual.verdict == expected)
      return AsExpected;
    return isFinding(actual.verdict) ? NewlyFails : Changed;
  }
  if (actual.verdict == Verdict::Pass)
    return expectation.isFlaky ? Skipped : NewlyFixed;
  bool isSameVerdict =
      actual.verdict == expected ||
      (isCompilerFailure(actual.verdict) && isCompilerFailure(expected));
  // A replay does not shrink, so it may have other suspects besides the
  // expected pass, and it does not separate the stages after the interpretable
  // IR.
  bool isSamePass =
      expectation.failingPasses.empty() || actual.isExecutorOnly ||
      llvm::any_of(expectation.failingPasses, [&](const std::string &pass) {
        return actual.isSuspect(pass);
      });
  return isSameVerdict && isSamePass ? AsExpected : Changed;
}

void ReplayResult::setResult(CheckResult checkResult,
                             const Expectation &expectation) {
  result = std::move(checkResult);
  status = classifyReplay(expectation, *expectedVerdict, result.diagnostic);
}

std::string ReplayResult::format() const {
  if (!expectedVerdict)
    return "skipped: it expects nothing of this version";
  if (status == Status::Skipped)
    return "skipped: it is flaky, and did not fail this time";
  const Diagnostic &actual = result.diagnostic;
  std::string text = llvm::formatv(
      "{0}: expected {1}, got {2}", stringifyReplayStatus(status),
      stringifyVerdict(*expectedVerdict), stringifyVerdict(actual.verdict));
  if (!actual.suspectPasses.empty())
    text += " by " + actual.formatSuspects();
  if (actual.verdict != Verdict::Pass)
    text += ": " + actual.format();
  return text;
}

} // namespace redcheck::results
