#include "testcase/Failure.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace redcheck {

std::string getFindingId(Verdict verdict, llvm::StringRef passes,
                         const FailureSignature &signature,
                         llvm::StringRef crashSignature) {
  constexpr size_t kMaxPrefixLength = 100;
  std::string id = llvm::formatv("{0}-{1}", stringifyVerdict(verdict), passes)
                       .str()
                       .substr(0, kMaxPrefixLength);
  std::ranges::replace_if(id, std::not_fn(llvm::isAlnum), '-');
  std::string key = crashSignature.empty() ? llvm::join(signature, ", ")
                                           : crashSignature.str();
  if (key.empty())
    return id;
  return llvm::formatv("{0}-{1:x-8}", id,
                       uint32_t(llvm::xxh3_64bits((passes + ":" + key).str())));
}

std::string Failure::getId() const {
  const Diagnostic &diagnostic = result.diagnostic;
  std::string passes = diagnostic.formatSuspects();
  if (unshrunkCaseIndex)
    return llvm::formatv("{0}-unshrunk-{1}",
                         getFindingId(diagnostic.verdict, passes, {}, ""),
                         *unshrunkCaseIndex);
  return getFindingId(diagnostic.verdict, passes, signature,
                      diagnostic.crashSignature);
}

} // namespace redcheck
