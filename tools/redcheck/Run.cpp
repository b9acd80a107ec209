#include "core/Error.h"
#include "harness/Preparation.h"
#include "runners/ProgramOutput.h"
#include "testcase/CaseFile.h"
#include "tools/redcheck/Commands.h"
#include "tools/redcheck/Output.h"
#include "tools/redcheck/SharedOptions.h"

namespace redcheck::cli {

/// Returns the exit status, and why the program did not run to its end. The
/// message is empty if it did.
static std::pair<ExitStatus, std::string>
classifyRun(const harness::RunReply &reply) {
  const Diagnostic &failure = reply.failure;
  if (failure.verdict == Verdict::InternalError)
    return {kExitError, "internal-error: " + failure.format()};
  if (!reply.outcome)
    return {isFinding(failure.verdict) ? kExitFinding
                                       : kExitInsufficientCoverage,
            llvm::formatv("{0}{1}{2}: {3}", stringifyVerdict(failure.verdict),
                          failure.suspectPasses.empty() ? "" : " by ",
                          failure.formatSuspects(), failure.format())};
  const std::optional<Fault> &fault = reply.outcome->fault;
  if (!fault)
    return {kExitSuccess, ""};
  if (fault->kind == FailureKind::EnvironmentError)
    return {kExitError, "the device is unusable: " + fault->message};
  if (fault->kind == FailureKind::Unsupported ||
      fault->kind == FailureKind::ResourceLimit)
    return {kExitInsufficientCoverage, "unsupported: " + fault->message};
  if (isUndefinedBehaviour(fault->kind))
    return {kExitFinding, "undefined behaviour: " + fault->message};
  return {kExitFinding, fault->message};
}

static llvm::Expected<TestCase> loadProgram(const Options &options,
                                            harness::Toolchain &toolchain) {
  llvm::Expected<CaseFile> file =
      readCaseFile(options.files.front(), toolchain.getContext());
  if (!file)
    return file.takeError();
  TestCase &testCase = file->testCase;
  testCase.setEntry(options.entry);
  if (testCase.entry.empty())
    testCase.entry = "main";
  // The case header configures the failing pipeline, but `run` executes the
  // untransformed program.
  TestConfig &config = testCase.config;
  config.targets.clear();
  config.pipeline = {};
  config.afterStage.reset();
  config.stageReplacements.clear();
  config.hostMode = HostMode::Interp;
  if (llvm::Error error = applyConfigOptions(options, "interp", config))
    return std::move(error);
  if (config.targets.size() != 1)
    return createError("run takes one target; check compares several");
  if (llvm::Error error = harness::prepareConfig(config, toolchain))
    return std::move(error);
  return std::move(testCase);
}

CommandResult runRunCommand(const Options &options,
                            harness::Toolchain &toolchain) {
  llvm::Expected<TestCase> testCase = loadProgram(options, toolchain);
  if (!testCase)
    return testCase.takeError();
  Seconds timeout(options.timeoutSeconds.value_or(INFINITY));
  harness::RunReply reply = harness::Sandbox(toolchain, timeout).run(*testCase);
  if (!reply.inputError.empty())
    return llvm::createStringError(reply.inputError);

  auto [status, errorMessage] = classifyRun(reply);
  Outcome outcome = std::move(reply.outcome).value_or(Outcome());
  std::string output = runners::formatPrints(outcome.prints);
  std::vector<std::string> values;
  for (const Buffer &result : outcome.results)
    values.push_back(result.formatAll());
  if (options.json) {
    results::Json object = {{"target", stringifyTarget(reply.target)},
                            {"executor", reply.executor},
                            {"output", output},
                            {"results", values}};
    if (!errorMessage.empty())
      object["error"] = errorMessage;
    printJson(object);
  } else {
    llvm::outs() << output;
    for (const std::string &value : values)
      llvm::outs() << value << "\n";
  }
  llvm::outs().flush();
  if (!reply.executor.empty() && reply.target != Target::Interp)
    llvm::errs() << "redcheck: executed by " << reply.executor << "\n";
  if (!errorMessage.empty())
    llvm::errs() << "redcheck: " << testCase->name << ": " << errorMessage
                 << "\n";
  return status;
}

} // namespace redcheck::cli
