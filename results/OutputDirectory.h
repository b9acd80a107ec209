#ifndef REDCHECK_RESULTS_OUTPUTDIRECTORY_H
#define REDCHECK_RESULTS_OUTPUTDIRECTORY_H

#include "results/ResultStore.h"

namespace redcheck::results {

/// Describes how `stored` belongs to another campaign than `expected`. Returns
/// an empty string if it does not. Shards and build hashes are not compared.
std::string describeCampaignMismatch(const Summary &stored,
                                     const Summary &expected);

/// A campaign directory, locked against other redcheck processes for the
/// lifetime of this object.
class OutputDirectory {
public:
  OutputDirectory() = default;
  OutputDirectory(const OutputDirectory &) = delete;
  OutputDirectory &operator=(const OutputDirectory &) = delete;
  ~OutputDirectory();

  /// Creates `directory` if necessary and locks it. Fails if it is in use.
  llvm::Error lock(const std::string &directory);

  /// Locks `requestedPath`, or else the first usable directory in redcheck-out.
  /// If it holds the campaign that `checkpoint` describes, replaces
  /// `checkpoint` by the stored one. A directory with another campaign is left
  /// untouched. Unless `hasExplicitSeed`, the campaign in `requestedPath` may
  /// have any seed.
  llvm::Error openForCampaign(const std::optional<std::string> &requestedPath,
                              bool hasExplicitSeed, Checkpoint &checkpoint);

  const std::string &getPath() const { return path; }

private:
  llvm::Expected<bool> tryLock(const std::string &directory);

  std::string path;
  int descriptor = -1;
};

} // namespace redcheck::results

#endif
