#include "testcase/Expectation.h"

namespace redcheck {

std::optional<Verdict> Expectation::getVerdict(unsigned majorVersion) const {
  if (verdicts.empty())
    return Verdict::Pass;
  auto newer = verdicts.upper_bound(majorVersion);
  if (newer == verdicts.begin())
    return std::nullopt;
  return std::prev(newer)->second;
}

unsigned parseMajorVersion(llvm::StringRef version) {
  unsigned major = 0;
  return version.consumeInteger(10, major) ? UINT_MAX : major;
}

} // namespace redcheck
