#ifndef REDCHECK_CORPUS_KNOWNBUGS_H
#define REDCHECK_CORPUS_KNOWNBUGS_H

#include "harness/Sandbox.h"
#include "testcase/CaseFile.h"

namespace redcheck::corpus {

/// Matches failures against the cases of a corpus.
class KnownBugs {
public:
  /// `majorVersion` is that of the compiler under test, which runs in
  /// `sandbox`.
  KnownBugs(std::vector<CaseFile> cases, unsigned majorVersion,
            harness::Sandbox &sandbox)
      : cases(std::move(cases)), majorVersion(majorVersion), sandbox(sandbox) {}

  /// Returns the path of a case that expects the verdict of `failure` from the
  /// same pass, with the same signature or crash signature. Returns an empty
  /// string if there is none.
  std::string findMatch(const Failure &failure);

private:
  bool prepare(CaseFile &corpusCase);
  void deriveSignature(CaseFile &corpusCase);
  bool hasSameSignature(CaseFile &corpusCase, const Failure &failure);
  const std::string &getCurrentCrashSignature(CaseFile &corpusCase);

  std::vector<CaseFile> cases;
  unsigned majorVersion;
  harness::Sandbox &sandbox;
  std::map<const CaseFile *, std::string> currentCrashSignatures;
};

} // namespace redcheck::corpus

#endif
