#include "campaign/CaseBatch.h"

namespace redcheck::campaign {

CaseBatch::CaseBatch(llvm::ArrayRef<uint64_t> caseIndices,
                     CaseProvider caseProvider, harness::Sandbox &sandbox,
                     unsigned minAttempts)
    : provider(std::move(caseProvider)) {
  // A generated case is precompiled even alone, so that its result does not
  // depend on the batch size.
  if (!sandbox.toolchain.hasExternalCompiler() ||
      (caseIndices.size() == 1 &&
       !provider(caseIndices.front(), 0).testCase.program))
    return;
  // A process costs as much as a hundred cases, so each round takes more
  // attempts than the last.
  std::vector<uint64_t> unfinished = caseIndices;
  for (unsigned first = 0, count = minAttempts; !unfinished.empty();
       first += count, count *= 3) {
    precompile(unfinished, first, count, sandbox);
    std::erase_if(unfinished, [&](uint64_t caseIndex) {
      return getFirstAttempt(caseIndex, minAttempts - 1) < first + count;
    });
  }
}

void CaseBatch::precompile(llvm::ArrayRef<uint64_t> caseIndices,
                           unsigned firstAttempt, unsigned attemptCount,
                           harness::Sandbox &sandbox) {
  std::vector<std::pair<uint64_t, unsigned>> keys;
  std::vector<CheckRequest> requests;
  for (uint64_t caseIndex : caseIndices)
    for (unsigned attempt = firstAttempt; attempt < firstAttempt + attemptCount;
         ++attempt) {
      keys.emplace_back(caseIndex, attempt);
      CheckRequest &request =
          requests.emplace_back(provider(caseIndex, attempt));
      request.testCase.inputs.clear();
      if (!request.options.skipIfUnchanged)
        break;
    }
  for (auto [key, request, result] :
       llvm::zip(keys, requests, sandbox.precompile(requests)))
    precompiled[key] = {std::move(result.output),
                        result.isUnchanged && request.options.skipIfUnchanged};
}

CheckRequest CaseBatch::getCase(uint64_t caseIndex, unsigned attempt) const {
  CheckRequest request = provider(caseIndex, attempt);
  if (auto entry = precompiled.find({caseIndex, attempt});
      entry != precompiled.end())
    request.options.precompiledOutput = entry->second.output;
  return request;
}

unsigned CaseBatch::getFirstAttempt(uint64_t caseIndex, unsigned start) const {
  unsigned attempt = start;
  while (precompiled.contains({caseIndex, attempt}) &&
         precompiled.at({caseIndex, attempt}).isUnchanged)
    ++attempt;
  return attempt;
}

} // namespace redcheck::campaign
