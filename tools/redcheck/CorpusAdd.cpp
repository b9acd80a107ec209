#include "corpus/Corpus.h"
#include "results/FileOutput.h"
#include "tools/redcheck/Commands.h"
#include "tools/redcheck/InputFiles.h"
#include "tools/redcheck/Output.h"
#include "tools/redcheck/SharedOptions.h"
#include "triage/FailureMinimizer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace redcheck::cli {
namespace {

struct NewCorpusCase {
  std::string findingId;
  std::string text;
};

} // namespace

/// A reproducer is not shrunk again, so that it keeps matching the finding that
/// it came from. Only its repeat command, which has a local path, is removed.
static NewCorpusCase convertReproducer(const CaseFile &file, Verdict verdict) {
  auto lines = llvm::to_vector(llvm::split(file.testCase.source, '\n'));
  llvm::erase_if(lines, [](llvm::StringRef line) {
    return line.starts_with("// repeat with:");
  });
  return {corpus::getFindingId(verdict, file.expectation),
          llvm::join(lines, "\n")};
}

/// Returns a corpus case for each failure of the file at `path`.
static llvm::Expected<std::vector<NewCorpusCase>>
makeCorpusCases(const std::string &path, const Options &options,
                harness::Toolchain &toolchain) {
  llvm::Expected<CaseFile> file = readCaseFile(path, toolchain.getContext());
  if (!file)
    return file.takeError();
  bool isReproducer = !file->expectation.signature.empty();
  auto failures =
      findFailures(path, options, isReproducer ? 0 : triage::kFileShrinkBudget,
                   /*maxCount=*/SIZE_MAX, toolchain);
  if (!failures)
    return failures.takeError();
  if (isReproducer)
    return std::vector{
        convertReproducer(*file, failures->front().result.diagnostic.verdict)};
  reports::Provenance provenance = getProvenance(options, toolchain);
  provenance.caseName = llvm::sys::path::filename(path);
  std::vector<NewCorpusCase> cases;
  for (const Failure &failure : *failures)
    cases.push_back({failure.getId(), formatReproducer(failure, provenance)});
  return cases;
}

CommandResult runCorpusAddCommand(const Options &options,
                                  harness::Toolchain &toolchain) {
  std::string directory = getCorpusDirectories(options).front();
  unsigned majorVersion = getMajorVersionUnderTest(toolchain);
  std::vector<std::string> addedPaths;
  for (const std::string &inputPath : options.files) {
    auto cases = makeCorpusCases(inputPath, options, toolchain);
    if (!cases)
      return cases.takeError();
    for (const auto &[findingId, text] : *cases) {
      std::string path = corpus::chooseCasePath(
          directory, findingId, majorVersion, toolchain.getContext());
      bool isNew = !llvm::sys::fs::exists(path);
      if (isNew) {
        if (llvm::Error error = results::writeFile(path, text))
          return std::move(error);
        addedPaths.push_back(path);
      }
      if (!options.json)
        llvm::outs() << (isNew ? "added " : "already there: ") << path << "\n";
    }
  }
  if (options.json)
    printJson({{"added", addedPaths}});
  return kExitSuccess;
}

} // namespace redcheck::cli
