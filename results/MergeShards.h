#ifndef REDCHECK_RESULTS_MERGESHARDS_H
#define REDCHECK_RESULTS_MERGESHARDS_H

#include "results/Summary.h"

namespace redcheck::results {

struct ShardResults {
  std::string directory;
  Summary summary;
};

/// Merges the summaries of one campaign. If two have the same shard, the one
/// with more cases is used. `parts` must not be empty.
llvm::Expected<Summary> mergeShards(std::vector<ShardResults> parts);

/// Fails if saving `merged` in `directory` would lose anything stored there.
llvm::Error checkMergeDestination(const std::string &directory,
                                  const Summary &merged);

} // namespace redcheck::results

#endif
