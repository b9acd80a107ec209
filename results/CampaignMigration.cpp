#include "results/CampaignMigration.h"

#include "testcase/Migration.h"

#include "llvm/ADT/StringExtras.h"

namespace redcheck::results {

/// Format 1 stored a race only as a part of the message.
static std::string extractRace(llvm::StringRef message) {
  for (llvm::StringRef part : llvm::split(message, "; "))
    if (part.contains(" races with "))
      return part.str();
  return "";
}

static std::string computeId(const Finding &finding) {
  return getFindingId(finding.verdict, finding.passes, finding.signature,
                      finding.crashSignature);
}

void migrateFromFormat1(Summary &summary) {
  for (Findings *findings : summary.getFindingLists())
    for (auto &[oldId, finding] : std::exchange(*findings, {})) {
      finding.race = extractRace(finding.message);
      finding.signature = format1::migrateSignature(finding.signature);
      finding.crashSignature =
          format1::migrateCrashSignature(finding.crashSignature);
      // Two signatures may have become equal. Both findings are kept.
      if (finding.isShrunk && !findings->contains(computeId(finding)))
        finding.id = computeId(finding);
      (*findings)[finding.id] = finding;
    }
}

} // namespace redcheck::results
