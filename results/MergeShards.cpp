#include "results/MergeShards.h"

#include "core/Error.h"
#include "results/OutputDirectory.h"

namespace redcheck::results {

llvm::Expected<Summary> mergeShards(std::vector<ShardResults> parts) {
  std::ranges::sort(parts, {}, [](const ShardResults &part) {
    return std::tuple(-int64_t(part.summary.programCount),
                      part.summary.unfinishedShards.size(), part.directory);
  });
  Summary merged = parts.front().summary;
  for (const auto &[directory, summary] : llvm::drop_begin(parts)) {
    if (std::string mismatch = describeCampaignMismatch(summary, merged);
        !mismatch.empty())
      return createError("{0} contains a different campaign from {1}: {2}",
                         directory, parts.front().directory, mismatch);
    size_t sharedCount = llvm::count_if(summary.shards, [&](uint64_t shard) {
      return std::ranges::binary_search(merged.shards, shard);
    });
    if (sharedCount == 0)
      merged.merge(summary);
    else if (sharedCount < summary.shards.size())
      return createError("{0} shares only some of its shards with the other "
                         "inputs; merge the directories of the single shards",
                         directory);
  }
  merged.markAsMerged();
  return merged;
}

llvm::Error checkMergeDestination(const std::string &directory,
                                  const Summary &merged) {
  if (!hasCheckpoint(directory))
    return llvm::Error::success();
  llvm::Expected<Checkpoint> checkpoint = loadCheckpoint(directory);
  if (!checkpoint)
    return checkpoint.takeError();
  const Summary &stored = checkpoint->summary;
  if (std::string mismatch = describeCampaignMismatch(stored, merged);
      !mismatch.empty())
    return createError("{0} contains a different campaign: {1}", directory,
                       mismatch);
  if (!std::ranges::includes(merged.shards, stored.shards) ||
      stored.programCount > merged.programCount)
    return createError(
        "the output directory '{0}' has {1} cases of shards {2}, but the "
        "inputs "
        "have {3} cases of shards {4}; add '{0}' to the input directories",
        directory, stored.programCount, llvm::iterator_range(stored.shards),
        merged.programCount, llvm::iterator_range(merged.shards));
  if (!stored.isMerged())
    return createError("the output directory '{0}' is a shard, which could no "
                       "longer be resumed; name another with --out",
                       directory);
  return llvm::Error::success();
}

} // namespace redcheck::results
