#include "machine/FenceOps.h"

#include "machine/Grid.h"

#include <utility>

namespace redcheck::machine {

const Instruction *releaseFence(const Instruction *pc, Value *,
                                Thread &thread) {
  FenceState &state = thread.block->fences;
  state.fencesByThread[thread.index].releaseTimes[pc->aux] = ++state.clock;
  return pc + 1;
}

const Instruction *acquireFence(const Instruction *pc, Value *,
                                Thread &thread) {
  FenceState &state = thread.block->fences;
  state.fencesByThread[thread.index].acquireTimes[pc->aux] = ++state.clock;
  return pc + 1;
}

static bool isOrderedAfter(const FenceState::Access &earlier,
                           const Instruction *pc, const Thread &thread) {
  auto &fences = thread.block->fences.fencesByThread;
  return earlier.threadIndex == thread.index || earlier.isRepeated ||
         (fences[earlier.threadIndex].releaseTimes[pc->aux] > earlier.time &&
          fences[thread.index].acquireTimes[pc->aux] > earlier.time);
}

const Instruction *checkLoadOrdering(const Instruction *pc, Value *regs,
                                     Thread &thread) {
  FenceState &state = thread.block->fences;
  uint64_t address = regs[pc->a].bits + pc->imm;
  regs[pc->dst] = regs[pc->b];
  if (auto store = state.storesByAddress.find(address);
      store != state.storesByAddress.end() &&
      !isOrderedAfter(store->second, pc, thread))
    regs[pc->dst].valueFlags |= kPoison;
  std::vector<FenceState::Access> &loads = state.loadsByAddress[address];
  if (!loads.empty() && loads.back().threadIndex == thread.index)
    loads.pop_back();
  loads.push_back({thread.index, ++state.clock, regs[pc->b].bits});
  return pc + 1;
}

const Instruction *checkStoreOrdering(const Instruction *pc, Value *regs,
                                      Thread &thread) {
  FenceState &state = thread.block->fences;
  uint64_t address = regs[pc->a].bits + pc->imm;
  FenceState::Access store{thread.index, ++state.clock, regs[pc->b].bits};
  regs[pc->dst] = regs[pc->b];
  for (const FenceState::Access &load :
       std::exchange(state.loadsByAddress[address], {}))
    if (load.bits != store.bits && !isOrderedAfter(load, pc, thread))
      regs[pc->dst].valueFlags |= kPoison;
  auto [entry, isFirst] = state.storesByAddress.try_emplace(address, store);
  if (isFirst)
    return pc + 1;
  FenceState::Access &previous = entry->second;
  if (previous.bits == store.bits)
    store.isRepeated =
        previous.isRepeated || previous.threadIndex != thread.index;
  else if (!isOrderedAfter(previous, pc, thread))
    regs[pc->dst].valueFlags |= kPoison;
  previous = store;
  return pc + 1;
}

} // namespace redcheck::machine
