#ifndef REDCHECK_CORPUS_CORPUS_H
#define REDCHECK_CORPUS_CORPUS_H

#include "testcase/CaseFile.h"

namespace redcheck::corpus {

/// Reads each file in `paths`, and the .mlir files under each directory in the
/// order of their names. A case without a target gets the interpreter.
llvm::Expected<std::vector<CaseFile>>
loadCorpus(llvm::ArrayRef<std::string> paths, mlir::MLIRContext &context);

/// Returns the id of the finding that a case with `expectation` reproduces.
std::string getFindingId(Verdict verdict, const Expectation &expectation);

/// Returns the path in `directory` of the case with finding id `id` that still
/// expects a failure on `majorVersion`, or else an unused path for that id.
std::string chooseCasePath(const std::string &directory, const std::string &id,
                           unsigned majorVersion, mlir::MLIRContext &context);

} // namespace redcheck::corpus

#endif
