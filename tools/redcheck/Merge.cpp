#include "reports/ReproducerStore.h"
#include "results/MergeShards.h"
#include "results/OutputDirectory.h"
#include "tools/redcheck/Commands.h"
#include "tools/redcheck/Output.h"

#include "llvm/Support/FileSystem.h"

namespace redcheck::cli {

/// A directory without a checkpoint is only a warning, since the merged summary
/// lists its shard as missing. It is an error if all directories lack one.
static llvm::Expected<std::vector<results::ShardResults>>
loadShards(llvm::ArrayRef<std::string> directories) {
  std::vector<results::ShardResults> shards;
  for (const std::string &directory : directories)
    if (auto checkpoint = results::loadCheckpoint(directory))
      shards.push_back({directory, std::move(checkpoint->summary)});
    else if (results::hasCheckpoint(directory) ||
             (shards.empty() && &directory == &directories.back()))
      return checkpoint.takeError();
    else
      llvm::errs() << "redcheck: " << toString(checkpoint.takeError()) << "\n";
  return shards;
}

static llvm::Error copyReproducers(results::Summary &summary,
                                   const std::string &directory) {
  reports::ReproducerStore store(directory);
  for (results::Findings *findings : summary.getFindingLists())
    for (auto &[id, finding] : *findings) {
      if (!llvm::sys::fs::exists(finding.reproducerPath))
        llvm::errs() << "redcheck: warning: the reproducer of " << id
                     << " is missing: " << finding.reproducerPath << "\n";
      if (llvm::Error error = store.import(finding))
        return error;
    }
  return llvm::Error::success();
}

CommandResult runMergeCommand(const Options &options) {
  auto shards = loadShards(options.files);
  if (!shards)
    return shards.takeError();
  results::Checkpoint merged;
  if (llvm::Error error =
          mergeShards(std::move(*shards)).moveInto(merged.summary))
    return std::move(error);
  const std::string &path = *options.outputPath;
  results::OutputDirectory directory;
  if (llvm::Error error = directory.lock(path))
    return std::move(error);
  if (llvm::Error error = checkMergeDestination(path, merged.summary))
    return std::move(error);
  if (llvm::Error error = copyReproducers(merged.summary, path))
    return std::move(error);
  if (llvm::Error error = saveCheckpoint(path, merged))
    return std::move(error);
  return printSummary(merged.summary, options);
}

} // namespace redcheck::cli
