#include "corpus/Corpus.h"

#include "testcase/Failure.h"

#include "llvm/ADT/StringExtras.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace redcheck::corpus {

namespace fs = llvm::sys::fs;

static llvm::Error collectCaseFiles(const std::string &path,
                                    std::vector<std::string> &files) {
  if (!fs::is_directory(path)) {
    files.push_back(path);
    return llvm::Error::success();
  }
  size_t firstIndex = files.size();
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path, error), end;
       entry != end && !error; entry.increment(error))
    // A saved reproducer is accompanied by the wrong output of its pass.
    if (llvm::StringRef name = entry->path();
        name.ends_with(".mlir") && !name.ends_with(".output.mlir"))
      files.emplace_back(name);
  std::sort(files.begin() + firstIndex, files.end());
  return error ? llvm::createFileError(path, error) : llvm::Error::success();
}

llvm::Expected<std::vector<CaseFile>>
loadCorpus(llvm::ArrayRef<std::string> paths, mlir::MLIRContext &context) {
  std::vector<std::string> files;
  for (const std::string &path : paths)
    if (llvm::Error error = collectCaseFiles(path, files))
      return std::move(error);
  std::vector<CaseFile> cases;
  for (const std::string &file : files) {
    if (llvm::Error error =
            readCaseFile(file, context).moveInto(cases.emplace_back()))
      return std::move(error);
    TestCase &testCase = cases.back().testCase;
    testCase.origin = TestCase::Origin::Reproducer;
    if (testCase.config.targets.empty())
      testCase.config.targets = {Target::Interp};
  }
  return cases;
}

std::string getFindingId(Verdict verdict, const Expectation &expectation) {
  return redcheck::getFindingId(
      verdict, llvm::join(expectation.failingPasses, ","),
      expectation.signature, expectation.crashSignature);
}

std::string chooseCasePath(const std::string &directory, const std::string &id,
                           unsigned majorVersion, mlir::MLIRContext &context) {
  // A file may have been renamed, or be named after the id of an older format.
  std::vector<std::string> files;
  llvm::consumeError(collectCaseFiles(directory, files));
  for (const std::string &file : files)
    if (std::optional<CaseFile> existing =
            expectedToStdOptional(readCaseFile(file, context))) {
      const Expectation &expectation = existing->expectation;
      Verdict verdict =
          expectation.getVerdict(majorVersion).value_or(Verdict::Pass);
      if (isFinding(verdict) && getFindingId(verdict, expectation) == id)
        return file;
    }
  for (unsigned suffix = 1;; ++suffix) {
    llvm::SmallString<128> buffer(directory);
    llvm::sys::path::append(
        buffer,
        id + (suffix == 1 ? "" : "-" + std::to_string(suffix)) + ".mlir");
    if (!fs::exists(buffer))
      return std::string(buffer);
  }
}

} // namespace redcheck::corpus
