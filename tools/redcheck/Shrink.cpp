#include "tools/redcheck/Commands.h"
#include "tools/redcheck/InputFiles.h"
#include "tools/redcheck/Output.h"
#include "tools/redcheck/SharedOptions.h"
#include "triage/FailureMinimizer.h"

namespace redcheck::cli {

CommandResult runShrinkCommand(const Options &options,
                               harness::Toolchain &toolchain) {
  const std::string &path = options.files.front();
  auto failures = findFailures(path, options, triage::kFileShrinkBudget,
                               /*maxCount=*/1, toolchain);
  if (!failures)
    return failures.takeError();
  const Failure &failure = failures->front();
  reports::Provenance provenance = getProvenance(options, toolchain);
  provenance.caseName = path;
  std::string text = formatReproducer(failure, provenance);
  if (options.json) {
    results::Json object = toJson(results::Finding::fromFailure(failure));
    object["program"] = text;
    printJson(object);
  } else {
    llvm::outs() << text;
  }
  return kExitSuccess;
}

} // namespace redcheck::cli
