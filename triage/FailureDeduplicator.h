#ifndef REDCHECK_TRIAGE_FAILUREDEDUPLICATOR_H
#define REDCHECK_TRIAGE_FAILUREDEDUPLICATOR_H

#include "testcase/Failure.h"
#include "triage/ResultCache.h"

namespace redcheck::triage {

/// Remembers the failures that a worker has shrunk, so that it recognises a
/// duplicate as early as possible.
class FailureDeduplicator {
public:
  /// Returns the shrunk failure with the crash signature of `diagnostic`, or
  /// null.
  const Failure *findCrash(const Diagnostic &diagnostic) const {
    if (diagnostic.crashSignature.empty())
      return nullptr;
    auto crash = crashes.find(getFindingId(diagnostic.verdict,
                                           diagnostic.formatSuspects(), {},
                                           diagnostic.crashSignature));
    return crash == crashes.end() ? nullptr : &crash->second;
  }

  /// True if a failure with the id of `failure` has proved to be reliable.
  bool isConfirmed(const Failure &failure) const {
    return confirmedIds.contains(failure.getId());
  }

  /// Records a shrunk failure after its flakiness check.
  void addFailure(const Failure &failure) {
    if (!failure.result.diagnostic.isFlaky)
      confirmedIds.insert(failure.getId());
    if (!failure.result.diagnostic.crashSignature.empty())
      crashes.emplace(failure.getId(), failure);
  }

  /// Returns the failure that an earlier search reached from the shrink state
  /// with `stateHash`, or null.
  std::shared_ptr<const Failure> findShrinkResult(uint64_t stateHash) const {
    auto result = shrinkResults.find(stateHash);
    return result == shrinkResults.end() ? nullptr : result->second;
  }

  void addShrinkResult(llvm::ArrayRef<uint64_t> stateHashes,
                       const std::shared_ptr<const Failure> &failure) {
    if (shrinkResults.size() > kMaxCacheEntries)
      shrinkResults.clear();
    for (uint64_t hash : stateHashes)
      shrinkResults[hash] = failure;
  }

private:
  /// Keyed by finding id.
  std::map<std::string, Failure> crashes;
  std::set<std::string> confirmedIds;
  std::map<uint64_t, std::shared_ptr<const Failure>> shrinkResults;
};

} // namespace redcheck::triage

#endif
