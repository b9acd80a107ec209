#include "process/WorkerPool.h"

#include "llvm/ADT/Sequence.h"

#include <gtest/gtest.h>

#include <set>
#include <unistd.h>

namespace redcheck {
namespace {

constexpr uint64_t kJobCount = 12;

/// Runs jobs that each retain `retainedBytes`, and returns the number of worker
/// processes that they took.
size_t countWorkers(size_t retainedBytes) {
  std::set<std::string> workerPids;
  llvm::SmallVector<uint64_t> finishedJobs;
  Workload workload{.getNextJob = makeIndexSequence(kJobCount)};
  workload.createHandler = [&]() -> Workload::BatchHandler {
    return [&, retained = std::vector<std::string>()](
               llvm::ArrayRef<uint64_t>, JobReporter reporter) mutable {
      retained.emplace_back(retainedBytes, 'x');
      reporter.sendResult(std::to_string(getpid()));
    };
  };
  workload.onResult = [&](uint64_t job, const std::string &pid) {
    finishedJobs.push_back(job);
    workerPids.insert(pid);
    return llvm::Error::success();
  };
  workload.onWorkerDeath = [](uint64_t, ProcessExit processExit) {
    return llvm::createStringError(processExit.format());
  };
  cantFail(runWorkload(workload));
  EXPECT_EQ(finishedJobs, (llvm::to_vector(llvm::seq(kJobCount))));
  return workerPids.size();
}

TEST(WorkerPool, ReusesWorkerBelowMemoryLimit) {
  EXPECT_EQ(countWorkers(100), 1);
}

TEST(WorkerPool, RestartsWorkerAboveMemoryLimitWithoutLosingJobs) {
  EXPECT_GE(countWorkers(kMaxWorkerGrowthBytes / 2), kJobCount / 3);
}

} // namespace
} // namespace redcheck
