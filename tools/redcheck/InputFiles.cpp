#include "tools/redcheck/InputFiles.h"

#include "core/Error.h"
#include "harness/Preparation.h"
#include "reports/Phrases.h"
#include "testcase/CaseFile.h"
#include "tools/redcheck/SharedOptions.h"
#include "triage/Triage.h"

namespace redcheck::cli {

/// Pairs `cases` with the programs of `--reference`, in order. A single
/// reference program serves all of them.
static llvm::Error attachReferences(std::vector<TestCase> &cases,
                                    const Options &options,
                                    mlir::MLIRContext &context) {
  llvm::Expected<CaseFile> file = readCaseFile(options.reference, context);
  if (!file)
    return file.takeError();
  file->testCase.setEntry(options.entry);
  std::vector<TestCase> references = splitTestCase(std::move(file->testCase));
  if (references.size() != 1 && references.size() != cases.size())
    return createError(
        "{0} has {1}, and the reference {2} has {3}; expected the "
        "same number of '// -----' splits, or none in the "
        "reference",
        cases.front().name, reports::formatCount(cases.size(), "program"),
        options.reference, references.size());
  for (auto [index, testCase] : llvm::enumerate(cases)) {
    const TestCase &reference = references[index % references.size()];
    // The leading blank lines preserve the line numbers. An empty string would
    // mean that there is no reference.
    testCase.reference = std::string(reference.firstLine - 1, '\n') +
                         (reference.source.empty() ? "\n" : reference.source);
    testCase.referenceName = reference.name;
    if (testCase.inputs.empty() && !reference.inputs.empty() &&
        (testCase.entry.empty() || testCase.entry == reference.entry)) {
      testCase.entry = reference.entry;
      testCase.inputs = reference.inputs;
    }
  }
  return llvm::Error::success();
}

llvm::Expected<std::vector<TestCase>>
loadTestCases(const std::string &path, const Options &options,
              harness::Toolchain &toolchain) {
  llvm::Expected<CaseFile> file = readCaseFile(path, toolchain.getContext());
  if (!file)
    return file.takeError();
  TestCase &testCase = file->testCase;
  if (llvm::Error error =
          applyConfigOptions(options, "interp", testCase.config))
    return std::move(error);
  if (llvm::Error error = harness::prepareConfig(testCase.config, toolchain))
    return std::move(error);
  testCase.setEntry(options.entry);
  testCase.inputSeed = options.seed.value_or(testCase.inputSeed);
  testCase.inputSetCount =
      options.inputSetCount.value_or(testCase.inputSetCount);
  std::vector<TestCase> cases = splitTestCase(std::move(testCase));
  if (!options.reference.empty())
    if (llvm::Error error =
            attachReferences(cases, options, toolchain.getContext()))
      return std::move(error);
  return cases;
}

llvm::Expected<std::vector<Failure>>
findFailures(const std::string &path, const Options &options,
             size_t shrinkBudget, size_t maxCount,
             harness::Toolchain &toolchain) {
  llvm::Expected<std::vector<TestCase>> cases =
      loadTestCases(path, options, toolchain);
  if (!cases)
    return cases.takeError();
  harness::Sandbox sandbox(toolchain, getTimeout(options));
  Diagnostic lastDiagnostic;
  std::vector<Failure> failures;
  for (const TestCase &testCase : *cases) {
    CaseReport report =
        triage::Triage(sandbox, shrinkBudget).checkAndTriage({testCase});
    if (std::string error =
            report.result.inputError + report.result.environmentError;
        !error.empty())
      return llvm::createStringError(error);
    lastDiagnostic = report.result.diagnostic;
    if (lastDiagnostic.verdict == Verdict::InternalError)
      return createError("internal-error: {0}", lastDiagnostic.format());
    llvm::append_range(failures, report.failures);
    if (failures.size() >= maxCount)
      break;
  }
  if (!failures.empty())
    return failures;
  return createError("{0} does not fail: its verdict is {1}{2}{3}",
                     cases->front().name,
                     stringifyVerdict(lastDiagnostic.verdict),
                     lastDiagnostic.verdict == Verdict::Pass ? "" : ": ",
                     lastDiagnostic.format());
}

} // namespace redcheck::cli
