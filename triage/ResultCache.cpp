#include "triage/ResultCache.h"

namespace redcheck::triage {

const CheckResult &ResultCache::check(const TestCase &testCase,
                                      const CheckOptions &options) {
  if (results.size() >= kMaxCacheEntries)
    clear();
  uint64_t hash = hashTestCase(testCase, options);
  auto [entry, isNew] = results.try_emplace(hash);
  if (!isNew)
    return entry->second;
  CheckRequest request{testCase, options};
  if (auto output = precompiledOutputs.find(hash);
      output != precompiledOutputs.end())
    request.options.precompiledOutput = output->second;
  return entry->second =
             sandbox.check(request, harness::Sandbox::HeapPolicy::Tolerate);
}

bool ResultCache::needsExternalCompiler(const TestCase &testCase,
                                        const CheckOptions &options) const {
  if (!sandbox.toolchain.hasExternalCompiler() || options.useInProcessCompiler)
    return false;
  uint64_t hash = hashTestCase(testCase, options);
  return !results.contains(hash) && !precompiledOutputs.contains(hash);
}

void ResultCache::precompileCandidates(
    const std::vector<CheckRequest> &candidates) {
  precompiledOutputs.clear();
  for (auto [request, precompiled] :
       llvm::zip(candidates, sandbox.precompile(candidates)))
    precompiledOutputs[hashTestCase(request.testCase, request.options)] =
        std::move(precompiled.output);
}

} // namespace redcheck::triage
