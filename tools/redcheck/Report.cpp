#include "reports/Formats.h"
#include "reports/ReproducerStore.h"
#include "results/FileOutput.h"
#include "results/ResultStore.h"
#include "tools/redcheck/Commands.h"

#include "llvm/Support/FileSystem.h"

namespace redcheck::cli {

/// Returns `directory` if it contains a campaign, and otherwise its most
/// recently modified subdirectory that does.
static std::string findCampaignDirectory(const std::string &directory) {
  if (results::hasCheckpoint(directory))
    return directory;
  std::pair<llvm::sys::TimePoint<>, std::string> latest{{}, directory};
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(directory, error), end;
       entry != end && !error; entry.increment(error))
    if (auto status = entry->status();
        status && results::hasCheckpoint(entry->path()))
      latest =
          std::max(latest, {status->getLastModificationTime(), entry->path()});
  if (latest.second != directory)
    llvm::errs() << "redcheck: using the most recent campaign, "
                 << latest.second << "\n";
  return latest.second;
}

CommandResult runReportCommand(const Options &options) {
  llvm::Expected<results::Checkpoint> checkpoint =
      results::loadCheckpoint(findCampaignDirectory(options.files.front()));
  if (!checkpoint)
    return checkpoint.takeError();
  std::vector<std::string> inputPaths = {options.getDataDirectory() +
                                         "/report.html"};
  for (const results::Findings *findings :
       checkpoint->summary.getFindingLists())
    for (const auto &[id, finding] : *findings)
      llvm::append_range(inputPaths,
                         reports::getReproducerFiles(finding.reproducerPath));
  if (llvm::Error error =
          results::checkOutputPath(options.outputPath.value_or(""), inputPaths))
    return std::move(error);
  llvm::Expected<std::string> text =
      reports::kReportFormats[options.reportFormatIndex].format(
          checkpoint->summary, options.getDataDirectory());
  if (!text)
    return text.takeError();
  if (!options.outputPath || options.outputPath == "-")
    llvm::outs() << *text;
  else if (llvm::Error error = results::writeFile(*options.outputPath, *text))
    return std::move(error);
  return kExitSuccess;
}

} // namespace redcheck::cli
