#include "core/Error.h"
#include "reports/Phrases.h"
#include "reports/ReproducerStore.h"
#include "reports/Text.h"
#include "results/FileOutput.h"
#include "tools/redcheck/Commands.h"
#include "tools/redcheck/InputFiles.h"
#include "tools/redcheck/Interrupts.h"
#include "tools/redcheck/Output.h"
#include "tools/redcheck/RepeatCommand.h"
#include "tools/redcheck/SharedOptions.h"
#include "triage/FailureMinimizer.h"

namespace redcheck::cli {
namespace {

/// Prints each result once the results of all earlier cases are printed. With
/// `--json`, it collects them instead.
class ResultPrinter {
public:
  ResultPrinter(llvm::ArrayRef<TestCase> cases, bool isJson)
      : cases(cases), isJson(isJson) {}

  void addResult(uint64_t caseIndex, const CheckResult &result) {
    pendingResults[caseIndex] = result;
    if (isJudged(result.diagnostic.verdict) && result.inputError.empty())
      judgedFiles.insert(cases[caseIndex].name);
    for (; pendingResults.contains(printedCount);
         pendingResults.erase(printedCount++))
      printResult(cases[printedCount], pendingResults[printedCount]);
    llvm::outs().flush();
  }

  bool isComplete() const { return printedCount == cases.size(); }

  std::vector<std::string> getUnjudgedFiles() const {
    std::set<std::string> listedFiles = judgedFiles;
    std::vector<std::string> files;
    for (const TestCase &testCase : cases)
      if (listedFiles.insert(testCase.name).second)
        files.push_back(testCase.name);
    return files;
  }

  bool hasInputError = false;
  results::Json jsonResults = results::Json::array();

private:
  void printResult(const TestCase &testCase, const CheckResult &result) {
    std::string name = testCase.name;
    if (testCase.firstLine != 1)
      name += ":" + std::to_string(testCase.firstLine);
    hasInputError |= !result.inputError.empty();
    if (!result.inputError.empty())
      printError(result.inputError);
    else if (isJson)
      jsonResults.push_back(results::toJson(name, result));
    else
      llvm::outs() << reports::formatResult(name, result);
  }

  llvm::ArrayRef<TestCase> cases;
  bool isJson;
  std::map<uint64_t, CheckResult> pendingResults;
  size_t printedCount = 0;
  std::set<std::string> judgedFiles;
};

} // namespace

static llvm::Expected<std::vector<TestCase>>
loadAllFiles(const Options &options, harness::Toolchain &toolchain) {
  if (options.reference == "-" &&
      (options.files.size() > 1 || options.files.front() == "-"))
    return createError("with --reference -, name exactly one file: standard "
                       "input can be read only once");
  std::vector<TestCase> cases;
  for (const std::string &path : options.files) {
    auto parts = loadTestCases(path, options, toolchain);
    if (!parts)
      return parts.takeError();
    std::ranges::move(*parts, std::back_inserter(cases));
  }
  return cases;
}

/// With `--out`, also shrinks the failures and saves their reproducers.
static llvm::Error checkCases(llvm::ArrayRef<TestCase> cases,
                              const Options &options,
                              harness::Toolchain &toolchain,
                              ResultPrinter &printer,
                              results::Summary &summary) {
  campaign::Campaign campaign = makeBaseCampaign(options);
  reports::ReproducerStore reproducers(options.outputPath.value_or(""));
  reports::Provenance provenance;
  if (options.outputPath) {
    if (llvm::Error error =
            results::checkWritableDirectory(*options.outputPath))
      return error;
    campaign.shrinkBudget = triage::kCampaignShrinkBudget;
    provenance = getProvenance(options, toolchain);
  }
  campaign.workerCount = std::min<size_t>(campaign.workerCount, cases.size());
  campaign.getNextCaseIndex = makeIndexSequence(cases.size());
  campaign.getCase = [&](uint64_t caseIndex, unsigned) {
    return CheckRequest{cases[caseIndex]};
  };
  campaign.onRepresentative = [&](results::Finding &finding,
                                  const Failure &failure) -> llvm::Error {
    provenance.caseName = cases[finding.firstCase].name;
    if (options.outputPath)
      return reproducers.save(
          finding, failure, provenance,
          std::bind_front(formatReproducerCommand, std::cref(options)));
    finding.reproducerPath = provenance.caseName;
    finding.command = formatUserFileCommand(options, finding.reproducerPath);
    return llvm::Error::success();
  };
  campaign.onSuperseded =
      std::bind_front(&reports::ReproducerStore::markObsolete, &reproducers);
  campaign.onReport = [&](uint64_t caseIndex, const CaseReport &report) {
    printer.addResult(caseIndex, report.result);
  };
  campaign.shouldContinue = [] { return !isInterrupted(); };
  catchInterrupts();
  if (llvm::Error error = campaign.run(toolchain, summary))
    return error;
  reproducers.removeObsoleteFiles();
  return llvm::Error::success();
}

CommandResult runCheckCommand(const Options &options,
                              harness::Toolchain &toolchain) {
  llvm::Expected<std::vector<TestCase>> cases =
      loadAllFiles(options, toolchain);
  if (!cases)
    return cases.takeError();
  results::Summary summary{.requirements = {.minJudged = options.minJudged,
                                            .minChanged = options.minChanged}};
  for (const TestCase &testCase : *cases) {
    addTargets(testCase.config, toolchain, summary);
    summary.requirements.passesToRun.merge(
        getPassesToRun(testCase.config, toolchain));
  }
  ResultPrinter printer(*cases, options.json);
  if (llvm::Error error =
          checkCases(*cases, options, toolchain, printer, summary))
    return std::move(error);

  summary.unjudgedFiles = printer.getUnjudgedFiles();
  if (!printer.isComplete())
    summary.unfinishedShards = {0};
  results::CampaignStatus status = getStatus(summary);
  if (printer.hasInputError)
    status.exitStatus = kExitError;
  if (options.json) {
    results::Json object = toJson(summary);
    setStatus(object, status);
    object["cases"] = std::move(printer.jsonResults);
    printJson(object);
  } else if (summary.programCount || !summary.findings.empty()) {
    if (options.outputPath)
      for (const results::Finding *finding : sortFindings(summary.findings))
        llvm::outs() << "repeat: " << finding->command << "\n";
    llvm::outs() << llvm::join(reports::formatTotals(summary), "\n") << "\n";
  }
  return reportStatus(status);
}

} // namespace redcheck::cli
