#include "process/WorkerPool.h"

#include "core/Error.h"

#include <cstring>
#include <deque>
#include <poll.h>

namespace redcheck {
namespace {

class Worker {
public:
  explicit Worker(const Workload &workload) : workload(workload) {}

  bool isBusy() const { return !pendingJobs.empty(); }
  int getDescriptor() const {
    return isBusy() ? process.getChannel().getDescriptor() : -1;
  }

  /// Starts the next batch, unless the worker is busy or no job is left.
  llvm::Error assignBatch() {
    if (isBusy() || workload.isStopping())
      return llvm::Error::success();
    if (process.isRunning() &&
        process.getAnonymousBytes() > initialBytes + kMaxWorkerGrowthBytes)
      process.stop();
    while (pendingJobs.size() < workload.batchSize)
      if (std::optional<uint64_t> job = workload.getNextJob())
        pendingJobs.push_back(*job);
      else
        break;
    return sendPendingJobs();
  }

  llvm::Error receiveMessage() {
    auto message = process.getChannel().receive<std::pair<bool, std::string>>();
    if (!message)
      return handleDeath();
    const auto &[isResult, payload] = *message;
    uint64_t job = pendingJobs.front();
    if (!isResult) {
      workload.onProgress(job, payload);
      return llvm::Error::success();
    }
    pendingJobs.erase(pendingJobs.begin());
    if (workload.isStopping()) {
      pendingJobs.clear();
      process.stop();
    }
    return workload.onResult(job, payload);
  }

private:
  /// Retries the job once, since the system may have killed the worker.
  llvm::Error handleDeath() {
    ProcessExit processExit = process.stop();
    uint64_t job = pendingJobs.front();
    if (std::exchange(retriedJob, job) != job)
      return sendPendingJobs();
    pendingJobs.erase(pendingJobs.begin());
    return joinErrors(workload.onWorkerDeath(job, processExit),
                      sendPendingJobs());
  }

  llvm::Error sendPendingJobs() {
    if (!isBusy())
      return llvm::Error::success();
    if (!process.isRunning()) {
      if (llvm::Error error =
              process.start([&](const Channel &parent) { serve(parent); }))
        return error;
      initialBytes = process.getAnonymousBytes();
    }
    process.getChannel().send(pendingJobs);
    return llvm::Error::success();
  }

  void serve(const Channel &parent) const {
    Workload::BatchHandler handleBatch = workload.createHandler();
    while (auto batch = parent.receive<std::vector<uint64_t>>())
      handleBatch(*batch, JobReporter(parent));
  }

  const Workload &workload;
  Subprocess process{/*isTrusted=*/true};
  uint64_t initialBytes = 0;
  std::vector<uint64_t> pendingJobs;
  std::optional<uint64_t> retriedJob;
};

} // namespace

llvm::Error runWorkload(const Workload &workload) {
  constexpr int kPollMilliseconds = 100;
  std::deque<Worker> workers;
  for (unsigned count = 0; count < workload.workerCount; ++count)
    workers.emplace_back(workload);
  std::vector<pollfd> descriptors;
  while (workload.shouldContinue()) {
    descriptors.clear();
    for (Worker &worker : workers) {
      if (llvm::Error error = worker.assignBatch())
        return error;
      descriptors.push_back({worker.getDescriptor(), POLLIN, 0});
    }
    if (llvm::none_of(workers, std::mem_fn(&Worker::isBusy)))
      break;
    if (poll(descriptors.data(), descriptors.size(), kPollMilliseconds) < 0 &&
        errno != EINTR)
      return createError("cannot wait for the workers: {0}",
                         std::strerror(errno));
    for (auto [worker, descriptor] : llvm::zip_equal(workers, descriptors))
      if (descriptor.revents)
        if (llvm::Error error = worker.receiveMessage())
          return error;
  }
  return llvm::Error::success();
}

} // namespace redcheck
