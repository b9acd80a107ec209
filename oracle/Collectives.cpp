#include "oracle/Collectives.h"

#include "machine/Comparisons.h"
#include "machine/ControlOps.h"
#include "machine/GridOps.h"
#include "machine/IntegerOps.h"

namespace redcheck::oracle {

using namespace machine;

using AccumulateFn = llvm::function_ref<void(Reg)>;

/// Emits a fold, in schedule order, over the indices below `count`. `fetch`
/// emits the code for one index, and passes its value to the `AccumulateFn`
/// unless the index is skipped.
static Reg
emitScheduledFold(Translator &translator, Reg count, CombineFn combine,
                  llvm::function_ref<void(Reg, AccumulateFn)> fetch) {
  Reg accumulator = translator.createRegisters();
  Reg hasValue = translator.emit({machine::move}, translator.getConstant(0));
  translator.forEachScheduled(count, kNoRaceDetection, [&](Reg index) {
    fetch(index, [&](Reg value) {
      Reg next = translator.emit({machine::move}, value);
      translator.emitIf(hasValue, [&] {
        translator.copy(next, combine(accumulator, value));
      });
      translator.copy(accumulator, next);
      translator.copy(hasValue, translator.getConstant(1));
    });
  });
  return accumulator;
}

Reg emitBlockReduction(Translator &translator, Reg value, CombineFn combine) {
  translator.emitWithoutResult({syncBlock}, value);
  Reg accumulator = translator.createRegisters();
  Reg isFirstThread = translator.emit(
      getIntegerComparison("eq", ScalarType::I64),
      translator.emit(readCoordinate(Coordinate::LinearThreadId)),
      translator.getConstant(0));
  translator.emitIf(isFirstThread, [&] {
    translator.copy(
        accumulator,
        emitScheduledFold(
            translator,
            translator.emit(readCoordinate(Coordinate::ThreadCount)), combine,
            [&](Reg threadIndex, AccumulateFn accumulate) {
              accumulate(translator.emit({fetchFromThread}, threadIndex));
            }));
  });
  translator.emitWithoutResult({syncBlock}, accumulator);
  return translator.emit({fetchFromThread}, translator.getConstant(0));
}

Reg emitSubgroupReduction(Translator &translator, Reg value, Cluster cluster,
                          CombineFn combine) {
  translator.dependsOnSubgroupSize = true;
  Reg subgroupSize = translator.emit(readCoordinate(Coordinate::SubgroupSize));
  uint64_t clusterSpan = uint64_t(cluster.size) * cluster.stride;
  translator.emitAssert(
      translator.emit(getIntegerComparison("ule", ScalarType::I64),
                      translator.getConstant(clusterSpan), subgroupSize),
      "the cluster is larger than the subgroup", FailureKind::Unsupported);
  Reg count =
      cluster.size ? translator.getConstant(cluster.size) : subgroupSize;
  Reg stride = translator.getConstant(cluster.stride);
  // The size and the stride are powers of two, so the index within a cluster is
  // a bit field of the lane ID.
  Reg laneMask = translator.emit(
      {mulInt}, translator.emit({subInt}, count, translator.getConstant(1)),
      stride);
  Reg firstLane = translator.emit(
      {andInt}, translator.emit(readCoordinate(Coordinate::LaneId)),
      translator.emit({xorInt}, laneMask, translator.getConstant(~0ULL)));
  translator.emitWithoutResult({.run = syncLanes, .flags = kHardwareSemantics},
                               value, translator.getConstant(~0ULL));
  return emitScheduledFold(
      translator, count, combine, [&](Reg index, AccumulateFn accumulate) {
        Reg lane = translator.emit({addInt}, firstLane,
                                   translator.emit({mulInt}, index, stride));
        translator.emitIf(translator.emit({testLaneParticipation}, lane), [&] {
          accumulate(translator.emit({fetchFromLane}, lane));
        });
      });
}

Reg emitShuffleSourceLane(Translator &translator, ShuffleMode mode,
                          Reg offset) {
  translator.dependsOnSubgroupSize = true;
  if (mode == ShuffleMode::Index)
    return offset;
  Step *step = mode == ShuffleMode::Xor  ? xorInt
               : mode == ShuffleMode::Up ? subInt
                                         : addInt;
  return translator.emit(
      {step}, translator.emit(readCoordinate(Coordinate::LaneId)), offset);
}

Reg emitShuffle(Translator &translator, Reg value, Reg mask, Reg sourceLane) {
  // Reading a lane that has exited or does not exist yields poison instead of a
  // deadlock.
  translator.emitWithoutResult({.run = syncLanes, .flags = kHardwareSemantics},
                               value, mask);
  return translator.emit({fetchFromLane}, sourceLane);
}

} // namespace redcheck::oracle
