#ifndef REDCHECK_PROCESS_WORKERPOOL_H
#define REDCHECK_PROCESS_WORKERPOOL_H

#include "process/Subprocess.h"

#include "llvm/ADT/ArrayRef.h"

#include <functional>

namespace redcheck {

/// The caches and the MLIR context of a worker only grow. A worker whose memory
/// has grown by more than this is restarted before its next batch.
inline constexpr uint64_t kMaxWorkerGrowthBytes = 48 << 20;

/// Lets a worker send serialized messages about its current job.
class JobReporter {
public:
  explicit JobReporter(const Channel &parent) : parent(parent) {}

  /// Completes the job.
  void sendResult(const std::string &message) const {
    parent.send(std::pair(true, message));
  }
  void sendProgress(const std::string &message) const {
    parent.send(std::pair(false, message));
  }

private:
  const Channel &parent;
};

/// Indexed jobs to run in forked worker processes.
struct Workload {
  /// Sends one result for each job of a batch, in order.
  using BatchHandler =
      std::function<void(llvm::ArrayRef<uint64_t>, JobReporter)>;

  unsigned workerCount = 1;
  size_t batchSize = 1;

  /// Returns the index of the next job, or nothing if there are no more.
  std::function<std::optional<uint64_t>()> getNextJob;
  /// Called once in each worker.
  std::function<BatchHandler()> createHandler;
  std::function<llvm::Error(uint64_t, const std::string &)> onResult;
  /// Called for a job whose worker died twice, with the second exit.
  std::function<llvm::Error(uint64_t, ProcessExit)> onWorkerDeath;
  /// Called several times a second. Returning false abandons the running jobs.
  std::function<bool()> shouldContinue = [] { return true; };
  /// While this returns true, no job is started, even within a batch.
  std::function<bool()> isStopping = [] { return false; };
  /// Receives the messages of `JobReporter::sendProgress`.
  std::function<void(uint64_t, const std::string &)> onProgress;
};

/// Returns a `getNextJob` function that yields the indices below `count`.
inline auto makeIndexSequence(uint64_t count) {
  return [count, index = uint64_t(0)]() mutable {
    return index < count ? std::optional(index++) : std::nullopt;
  };
}

/// Runs all jobs of `workload`. No worker outlives the call.
llvm::Error runWorkload(const Workload &workload);

} // namespace redcheck

#endif
