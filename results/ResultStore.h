#ifndef REDCHECK_RESULTS_RESULTSTORE_H
#define REDCHECK_RESULTS_RESULTSTORE_H

#include "results/Summary.h"

/// Reads and writes the `campaign.json` of a campaign directory.
namespace redcheck::results {

inline constexpr uint64_t kCampaignFormatVersion = 2;

/// The finished cases of a shard, by their positions within that shard.
struct Progress {
  bool isFinished(uint64_t position) const {
    return position < prefixLength || laterPositions.contains(position);
  }
  void markFinished(uint64_t position) {
    laterPositions.insert(position);
    while (laterPositions.erase(prefixLength))
      ++prefixLength;
  }

  /// All positions below this one are finished.
  uint64_t prefixLength = 0;
  std::set<uint64_t> laterPositions;
};

/// The state from which a campaign can be resumed.
struct Checkpoint {
  Summary summary;
  Progress progress;
};

bool hasCheckpoint(const std::string &directory);
/// Migrates an older format, and rebases the reproducer paths on `directory`.
llvm::Expected<Checkpoint> loadCheckpoint(const std::string &directory);
/// Replaces the checkpoint atomically.
llvm::Error saveCheckpoint(const std::string &directory,
                           const Checkpoint &checkpoint);

} // namespace redcheck::results

#endif
