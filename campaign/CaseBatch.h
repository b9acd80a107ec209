#ifndef REDCHECK_CAMPAIGN_CASEBATCH_H
#define REDCHECK_CAMPAIGN_CASEBATCH_H

#include "harness/Sandbox.h"

namespace redcheck::campaign {

/// Returns one attempt at a case. The result must be the same in every process.
using CaseProvider =
    std::function<CheckRequest(uint64_t caseIndex, unsigned attempt)>;

/// Calls `tryAttempt` with `firstAttempt` and the following attempts until it
/// returns a value. It returns nothing for a program that was unchanged.
auto retryUntilChanged(unsigned firstAttempt, auto tryAttempt) {
  for (unsigned attempt = firstAttempt;; ++attempt)
    if (auto result = tryAttempt(attempt))
      return std::move(*result);
}

/// The cases of one batch. With an external compiler, their first steps under
/// test are compiled ahead in few processes.
class CaseBatch {
public:
  /// Precompiles at least `minAttempts` for each case, and more until the last
  /// of those or a later attempt is changed.
  CaseBatch(llvm::ArrayRef<uint64_t> caseIndices, CaseProvider provider,
            harness::Sandbox &sandbox, unsigned minAttempts = 1);

  /// Returns the case with its precompiled output, if there is one.
  CheckRequest getCase(uint64_t caseIndex, unsigned attempt) const;
  /// Returns the first attempt from `start` on that is not known to be
  /// unchanged.
  unsigned getFirstAttempt(uint64_t caseIndex, unsigned start = 0) const;

private:
  void precompile(llvm::ArrayRef<uint64_t> caseIndices, unsigned firstAttempt,
                  unsigned attemptCount, harness::Sandbox &sandbox);

  CaseProvider provider;
  /// Keyed by case index and attempt.
  std::map<std::pair<uint64_t, unsigned>, harness::PrecompiledCase> precompiled;
};

} // namespace redcheck::campaign

#endif
