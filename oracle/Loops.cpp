#include "oracle/Loops.h"

#include "machine/ControlOps.h"
#include "machine/FloatOps.h"
#include "machine/IntegerOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace redcheck::oracle {

/// Returns true if a user of `iterArg` is a float addition or contains one. An
/// inner loop that takes `iterArg` qualifies regardless of what it adds.
static bool isUsedInFloatAddition(Value iterArg) {
  return llvm::any_of(iterArg.getUsers(), [](Operation *user) {
    return user
        ->walk([](Operation *op) {
          return isa<arith::AddFOp, arith::SubFOp, math::FmaOp>(op)
                     ? WalkResult::interrupt()
                     : WalkResult::advance();
        })
        .wasInterrupted();
  });
}

void markResultAsSum(Translator &translator, Value iterArg, Value result) {
  if (!isa<FloatType>(getElementTypeOrSelf(result)) ||
      isa<MemRefType>(result.getType()) || !isUsedInFloatAddition(iterArg))
    return;
  for (size_t lane = 0; lane < translator.countRegisters(result.getType());
       ++lane)
    translator.emitTo(
        translator.getReg(result) + lane,
        {machine::allowEitherZeroSign, translator.getScalarType(result)});
}

/// Returns true if the constant bounds of `loop` give a trip count of zero.
static bool isStaticallyEmpty(LoopLikeOpInterface loop, machine::Flags flags) {
  auto lowerBounds = loop.getLoopLowerBounds();
  auto upperBounds = loop.getLoopUpperBounds();
  if (!lowerBounds || !upperBounds)
    return false;
  return llvm::any_of(llvm::zip(*lowerBounds, *upperBounds), [&](auto bounds) {
    std::optional<int64_t> lower = getConstantIntValue(std::get<0>(bounds));
    std::optional<int64_t> upper = getConstantIntValue(std::get<1>(bounds));
    return lower && upper &&
           (flags & machine::kUnsigned ? uint64_t(*lower) >= uint64_t(*upper)
                                       : *lower >= *upper);
  });
}

/// Emits the code that records an iteration of `loop`. A statically empty loop
/// is not counted, and neither are the loops nested in it.
static void recordCountedLoop(Translator &translator, Operation *loop,
                              unsigned previousLoopCount,
                              machine::Flags flags = 0) {
  if (translator.options.shouldRecordLoops &&
      isStaticallyEmpty(cast<LoopLikeOpInterface>(loop), flags))
    translator.loopCount = previousLoopCount;
  else
    translator.recordLoop(previousLoopCount);
}

void translateSequentialLoop(Translator &translator, LoopLikeOpInterface loop,
                             LoopRange range, machine::Flags flags) {
  Region &region = loop->getRegion(0);
  Value inductionVar = region.getArgument(0);
  ScalarType type = translator.getScalarType(inductionVar);
  Reg inductionReg = translator.defineValue(inductionVar);
  auto bodyLabel = translator.createLabel();
  auto exitLabel = translator.createLabel();
  translator.assignValues(loop.getRegionIterArgs(), loop.getInits());
  translator.copy(inductionReg, range.lower);
  translator.emitJump(exitLabel, {machine::enterLoop, type, 0, flags},
                      range.lower, range.upper, range.step);
  translator.bind(bodyLabel);
  unsigned previousLoopCount = translator.loopCount;
  translator.emitStackScope(region, [&] {
    translator.assignValues(loop.getRegionIterArgs(),
                            translator.translateBlockBody(region.front()));
  });
  translator.emitJump(bodyLabel, {machine::repeatLoop, type, 0, flags}, 0,
                      range.upper, range.step, inductionReg);
  recordCountedLoop(translator, loop, previousLoopCount, flags);
  translator.bind(exitLabel);
  for (auto [result, iterArg] :
       llvm::zip_equal(loop->getResults(), loop.getRegionIterArgs())) {
    translator.defineAlias(result, translator.getReg(iterArg));
    markResultAsSum(translator, iterArg, result);
  }
}

/// Returns true if a GPU thread may synchronize with other threads inside
/// `loop`. Their accesses would then interleave with its iterations, and the
/// race detector could not distinguish the two.
static bool maySynchronize(const Translator &translator, Operation *loop) {
  auto checkOp = [&](Operation *op) {
    bool isCollective = isa<gpu::BarrierOp, gpu::ShuffleOp, gpu::AllReduceOp,
                            gpu::SubgroupReduceOp, CallOpInterface>(op);
    return isCollective ? WalkResult::interrupt() : WalkResult::advance();
  };
  return translator.isInKernel && loop->walk(checkOp).wasInterrupted();
}

void translateParallelLoop(Translator &translator, Operation *loop,
                           ArrayRef<LoopRange> ranges,
                           function_ref<void(ValueRange)> emitReduction) {
  Region &region = loop->getRegion(0);
  machine::Flags flags =
      maySynchronize(translator, loop) ? machine::kNoRaceDetection : 0;
  Regs tripCounts;
  for (LoopRange range : ranges)
    tripCounts.push_back(translator.emit({machine::computeTripCount},
                                         range.lower, range.upper, range.step));
  std::function<void(size_t)> emitLoopNest = [&](size_t dim) {
    if (dim == ranges.size()) {
      unsigned previousLoopCount = translator.loopCount;
      translator.emitStackScope(region, [&] {
        emitReduction(translator.translateBlockBody(region.front()));
      });
      return recordCountedLoop(translator, loop, previousLoopCount);
    }
    translator.forEachScheduled(tripCounts[dim], flags, [&](Reg iteration) {
      translator.emitTo(
          translator.defineValue(region.getArgument(dim)), {machine::addInt},
          ranges[dim].lower,
          translator.emit({machine::mulInt}, iteration, ranges[dim].step));
      emitLoopNest(dim + 1);
    });
  };
  emitLoopNest(0);
}

void translateConditional(Translator &translator, Operation *op,
                          Reg condition) {
  auto exitLabel = translator.createLabel();
  bool hasElse = !op->getRegion(1).empty();
  translator.emitIf(condition, [&] {
    translator.translateRegion(op->getRegion(0), op->getResults());
    if (hasElse)
      translator.jumpTo(exitLabel);
  });
  translator.translateRegion(op->getRegion(1), op->getResults());
  translator.bind(exitLabel);
}

} // namespace redcheck::oracle
