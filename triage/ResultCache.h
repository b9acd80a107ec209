#ifndef REDCHECK_TRIAGE_RESULTCACHE_H
#define REDCHECK_TRIAGE_RESULTCACHE_H

#include "harness/Sandbox.h"

namespace redcheck::triage {

/// The size at which a worker clears each of its caches.
inline constexpr size_t kMaxCacheEntries = 50'000;

/// Checks shrink candidates and caches the results. Duplicate failures converge
/// on the same candidates, so shrinking a duplicate mostly hits the cache.
class ResultCache {
public:
  explicit ResultCache(harness::Sandbox &sandbox) : sandbox(sandbox) {}

  /// The reference is valid until the next call.
  const CheckResult &check(const TestCase &testCase,
                           const CheckOptions &options);
  void clear() { results.clear(); }

  /// True if `check` would start a process of the external compiler.
  bool needsExternalCompiler(const TestCase &testCase,
                             const CheckOptions &options) const;
  /// Compiles `candidates` in one process of the external compiler, for later
  /// calls of `check`.
  void precompileCandidates(const std::vector<CheckRequest> &candidates);

private:
  harness::Sandbox &sandbox;
  /// Both are keyed by `hashTestCase`.
  std::map<uint64_t, CheckResult> results;
  std::map<uint64_t, std::optional<std::string>> precompiledOutputs;
};

} // namespace redcheck::triage

#endif
