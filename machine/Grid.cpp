#include "machine/Grid.h"

#include "core/Text.h"

#include <algorithm>

namespace redcheck::machine {

using State = Thread::State;

static Dim3 delinearize(int64_t index, const Dim3 &sizes) {
  return {index % sizes[0], index / sizes[0] % sizes[1],
          index / sizes[0] / sizes[1]};
}

/// Returns the synchronization instruction at which `thread` is blocked.
static const Instruction *getSyncInstruction(const Thread &thread) {
  return thread.pc - 1;
}

/// Returns true if `thread` is blocked at a barrier with hardware semantics:
/// exited threads count as arrived, and threads may synchronize at different
/// instructions. MLIR requires all threads to reach the same op.
static bool hasHardwareBarrierSemantics(const Thread &thread) {
  return getSyncInstruction(thread)->flags & kHardwareSemantics;
}

static bool hasArrived(const Thread &other, const Thread &waiter) {
  if (other.state == State::Done)
    return hasHardwareBarrierSemantics(waiter);
  return other.state == waiter.state &&
         (other.pc == waiter.pc || hasHardwareBarrierSemantics(waiter));
}

namespace {

/// Runs the threads of one kernel launch.
class GridRunner {
public:
  GridRunner(Execution &execution, const Program &program,
             const Instruction *entry, const Value *registers,
             const GridShape &shape)
      : execution(execution), entry(entry),
        subgroupSize(execution.options.subgroupSize) {
    // Registers are written before they are read, so blocks can share them.
    size_t registerCount = program.registers.size();
    size_t threadCount = getVolume(shape.block);
    registerFiles.reserve(registerCount * threadCount);
    block.shape = shape;
    block.threads.reserve(threadCount);
    for (size_t index = 0; index < threadCount; ++index) {
      registerFiles.insert(registerFiles.end(), registers,
                           registers + registerCount);
      Thread &thread = block.threads.emplace_back(
          execution, program, &registerFiles[index * registerCount]);
      thread.block = &block;
      thread.index = index;
      thread.lane = index % subgroupSize;
      thread.id = delinearize(int64_t(index), shape.block);
    }
  }

  bool run() {
    return runConcurrentTasks(getVolume(block.shape.grid),
                              [&](uint64_t index) { return runBlock(index); });
  }

private:
  /// Calls `runTask` for each index in [0, `count`), in schedule order, as the
  /// concurrent tasks of one fork-join region. Returns false if a task fails.
  bool runConcurrentTasks(uint64_t count, auto runTask) {
    auto permutation = Permutation::create(execution.options.schedule, count,
                                           execution.random);
    execution.raceDetector.fork();
    for (uint64_t taskIndex = 0; taskIndex < count; ++taskIndex) {
      execution.raceDetector.beginTask();
      if (!runTask(permutation.takeNextIndex(count)))
        return false;
    }
    execution.raceDetector.join();
    return true;
  }

  bool runBlock(uint64_t index) {
    constexpr uint64_t kTypicalThreadSteps = 64;
    if (!execution.consumeSteps(block.threads.size() * kTypicalThreadSteps))
      return false;
    block.id = delinearize(int64_t(index), block.shape.grid);
    for (Thread &thread : block.threads) {
      thread.pc = entry;
      thread.state = State::Ready;
      thread.loopIterations = 0;
    }
    size_t subgroupCount =
        (block.threads.size() + subgroupSize - 1) / subgroupSize;
    do {
      if (!runConcurrentTasks(subgroupCount,
                              [&](uint64_t id) { return runSubgroup(id); }))
        return false;
    } while (releaseBlock());
    for (Thread &thread : block.threads) {
      uint64_t &maxIterations =
          execution.outcome.statistics.maxThreadIterations;
      maxIterations = std::max(maxIterations, thread.loopIterations);
      thread.unwindStack(0);
    }
    for (Address array : block.workgroupArrays)
      if (array)
        execution.memory.release(array);
    block.workgroupArrays.clear();
    if (block.fences.clock)
      block.fences = {};
    return !execution.hasFailed();
  }

  /// Runs subgroup `id` until each lane has exited or reached a block barrier.
  bool runSubgroup(uint64_t id) {
    std::span lanes = std::span(block.threads).subspan(id * subgroupSize);
    lanes = lanes.first(std::min(lanes.size(), subgroupSize));
    auto runLane = [&](uint64_t lane) {
      if (lanes[lane].state == State::Ready)
        lanes[lane].resume();
      return !execution.hasFailed();
    };
    do {
      if (!runConcurrentTasks(lanes.size(), runLane))
        return false;
    } while (releaseLanes(lanes));
    for (const Thread &lane : lanes)
      if (lane.state == State::InSubgroupSync)
        return reportDivergence(lane, "lanes of its subgroup");
    return true;
  }

  /// Unblocks each group of lanes whose members have all arrived. Returns false
  /// if there is no such group.
  static bool releaseLanes(std::span<Thread> lanes) {
    bool hasReleased = false;
    for (const Thread &waiter : lanes) {
      if (waiter.state != State::InSubgroupSync)
        continue;
      uint64_t arrivedMask = 0;
      bool hasAllArrived = true;
      for (const Thread &other : lanes) {
        if (!(waiter.memberMask >> other.lane & 1))
          continue;
        hasAllArrived &= hasArrived(other, waiter);
        if (other.state == State::Done)
          continue;
        hasAllArrived &= other.memberMask == waiter.memberMask;
        arrivedMask |= 1ULL << other.lane;
      }
      if (!hasAllArrived)
        continue;
      for (Thread &member : lanes) {
        if (!(arrivedMask >> member.lane & 1))
          continue;
        member.state = State::Ready;
        member.memberMask = arrivedMask;
        member.subgroupValue = member.pendingValue;
      }
      hasReleased = true;
    }
    return hasReleased;
  }

  /// Unblocks the threads at a block barrier. Returns false if all threads have
  /// exited or the barrier is divergent.
  bool releaseBlock() {
    auto waiter =
        std::ranges::find(block.threads, State::InBlockSync, &Thread::state);
    if (waiter == block.threads.end())
      return false;
    for (const Thread &thread : block.threads)
      if (!hasArrived(thread, *waiter))
        return reportDivergence(*waiter, "threads of its block");
    for (Thread &thread : block.threads) {
      if (thread.state == State::Done)
        continue;
      thread.state = State::Ready;
      thread.blockValue = thread.pendingValue;
    }
    return true;
  }

  static bool reportDivergence(const Thread &waiter,
                               std::string_view participants) {
    waiter.fail(getSyncInstruction(waiter),
                concat("thread ", waiter.index, " deadlocks: not all ",
                       participants, " reach this synchronization point"));
    return false;
  }

  Execution &execution;
  const Instruction *entry;
  size_t subgroupSize;
  std::vector<Value> registerFiles;
  Block block;
};

} // namespace

bool runGrid(Execution &execution, const Program &program,
             const Instruction *entry, const Value *registers,
             const GridShape &shape) {
  std::string description =
      concat("a launch of ", join(shape.grid, "x"), " blocks of ",
             join(shape.block, "x"), " threads");
  if (const DeviceProfile *device = execution.options.device)
    if (std::optional<Fault> fault =
            device->validateLaunch("a kernel", shape.grid, shape.block)) {
      execution.fail(fault->kind, fault->message);
      return false;
    }
  auto computeVolume = [](const Dim3 &dim) {
    return double(dim[0]) * double(dim[1]) * double(dim[2]);
  };
  if (std::min(std::ranges::min(shape.grid), std::ranges::min(shape.block)) <
      0) {
    execution.fail(FailureKind::UndefinedBehaviour,
                   description + " has a negative size");
    return false;
  }
  double threadCount = computeVolume(shape.block);
  if (threadCount * computeVolume(shape.grid) == 0)
    return true;
  double registerFileBytes = double(program.registers.size()) * sizeof(Value);
  if (threadCount > kMaxBlockThreads ||
      threadCount * registerFileBytes > kMemoryLimit ||
      threadCount * computeVolume(shape.grid) >
          double(execution.options.stepLimit)) {
    execution.fail(FailureKind::ResourceLimit,
                   description + " is too large to interpret");
    return false;
  }
  execution.outcome.statistics.hasConcurrency = true;
  execution.outcome.statistics.hasLaunchedKernel = true;
  return GridRunner(execution, program, entry, registers, shape).run();
}

} // namespace redcheck::machine
