#include "machine/GridOps.h"

#include "machine/Grid.h"

namespace redcheck::machine {

static uint64_t getCoordinate(const Thread &thread, Coordinate coordinate,
                              int dim) {
  const Block &block = *thread.block;
  uint64_t subgroupSize = thread.execution->options.subgroupSize;
  uint64_t threadCount = block.threads.size();
  switch (coordinate) {
  case Coordinate::ThreadId:
    return thread.id[dim];
  case Coordinate::BlockId:
    return block.id[dim];
  case Coordinate::BlockSize:
    return block.shape.block[dim];
  case Coordinate::GridSize:
    return block.shape.grid[dim];
  case Coordinate::GlobalId:
    return block.id[dim] * block.shape.block[dim] + thread.id[dim];
  case Coordinate::LinearThreadId:
    return thread.index;
  case Coordinate::ThreadCount:
    return threadCount;
  case Coordinate::LaneId:
    return thread.lane;
  case Coordinate::SubgroupId:
    return thread.index / subgroupSize;
  case Coordinate::SubgroupSize:
    return subgroupSize;
  case Coordinate::SubgroupCount:
    return (threadCount + subgroupSize - 1) / subgroupSize;
  case Coordinate::LaneCount:
    return std::min(subgroupSize, threadCount - (thread.index - thread.lane));
  case Coordinate::DynamicSharedBytes:
    return block.shape.dynamicSharedBytes;
  }
  __builtin_unreachable();
}

/// Reports a GPU instruction that ran on the host. This can happen because
/// front ends may translate a function that a kernel calls for the host as
/// well.
static std::nullptr_t reportOutsideKernel(const Instruction *pc,
                                          const Thread &thread) {
  return thread.fail(pc, "used outside a kernel", FailureKind::Unsupported);
}

static const Instruction *executeReadCoordinate(const Instruction *pc,
                                                Value *regs, Thread &thread) {
  if (!thread.block)
    return reportOutsideKernel(pc, thread);
  regs[pc->dst].set(getCoordinate(thread, Coordinate(pc->aux), pc->imm));
  return pc + 1;
}

Op readCoordinate(Coordinate coordinate, unsigned dim) {
  return {.run = executeReadCoordinate,
          .aux = uint8_t(coordinate),
          .imm = int(dim)};
}

const Instruction *getWorkgroupArray(const Instruction *pc, Value *regs,
                                     Thread &thread) {
  if (!thread.block)
    return reportOutsideKernel(pc, thread);
  std::vector<Address> &workgroupArrays = thread.block->workgroupArrays;
  if (workgroupArrays.size() <= size_t(pc->imm))
    workgroupArrays.resize(pc->imm + 1);
  Address &array = workgroupArrays[pc->imm];
  if (!array)
    array = thread.execution->allocate(regs[pc->a].bits, getByteWidth(pc->type),
                                       Storage::Stack);
  regs[pc->dst].set(array);
  return array ? pc + 1 : nullptr;
}

static std::nullptr_t suspendThread(const Instruction *pc, Value *regs,
                                    Thread &thread, Thread::State state) {
  if (!thread.block)
    return reportOutsideKernel(pc, thread);
  thread.pendingValue = regs[pc->a];
  thread.state = state;
  thread.pc = pc + 1;
  return nullptr;
}

const Instruction *syncBlock(const Instruction *pc, Value *regs,
                             Thread &thread) {
  return suspendThread(pc, regs, thread, Thread::State::InBlockSync);
}

const Instruction *fetchFromThread(const Instruction *pc, Value *regs,
                                   Thread &thread) {
  regs[pc->dst] = thread.block->threads[regs[pc->a].bits].blockValue;
  return pc + 1;
}

const Instruction *syncLanes(const Instruction *pc, Value *regs,
                             Thread &thread) {
  if (!thread.checkDependence(pc, regs[pc->b].valueFlags, "the member mask"))
    return nullptr;
  thread.memberMask = regs[pc->b].bits;
  if (!(thread.memberMask >> thread.lane & 1))
    return thread.fail(pc, "lane " + std::to_string(thread.lane) +
                               " is not in its own member mask");
  return suspendThread(pc, regs, thread, Thread::State::InSubgroupSync);
}

static bool isParticipant(const Thread &thread, uint64_t lane) {
  return lane < kMaxSubgroupSize && (thread.memberMask >> lane & 1);
}

const Instruction *fetchFromLane(const Instruction *pc, Value *regs,
                                 Thread &thread) {
  uint64_t lane = regs[pc->a].bits;
  ValueFlags laneFlags = regs[pc->a].valueFlags;
  Value &dst = regs[pc->dst];
  if (isParticipant(thread, lane))
    dst =
        thread.block->threads[thread.index - thread.lane + lane].subgroupValue;
  else
    dst.set(0, kPoison);
  dst.valueFlags |= laneFlags;
  return pc + 1;
}

const Instruction *testLaneParticipation(const Instruction *pc, Value *regs,
                                         Thread &thread) {
  regs[pc->dst].set(isParticipant(thread, regs[pc->a].bits),
                    regs[pc->a].valueFlags);
  return pc + 1;
}

} // namespace redcheck::machine
