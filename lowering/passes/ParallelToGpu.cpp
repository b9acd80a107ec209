#include "lowering/passes/Accesses.h"
#include "lowering/passes/DeviceMemory.h"
#include "lowering/passes/IRUtils.h"
#include "lowering/passes/Launches.h"
#include "lowering/passes/Passes.h"
#include "lowering/passes/Speculation.h"
#include "lowering/passes/ThreadBlockBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace redcheck::lowering {

#define GEN_PASS_DEF_PARALLELTOGPU
#include "lowering/passes/Passes.h.inc"

static bool hasOnlyScalars(Operation *op) {
  auto isScalar = [](Type type) { return type.isIntOrIndexOrFloat(); };
  return llvm::all_of(op->getOperandTypes(), isScalar) &&
         llvm::all_of(op->getResultTypes(), isScalar);
}

static bool isScalarOp(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  return hasOnlyScalars(op) &&
         (dialect == "arith" || dialect == "math" || dialect == "index" ||
          isa<scf::ForOp, scf::IfOp, scf::WhileOp, affine::AffineApplyOp,
              affine::AffineMinOp, affine::AffineMaxOp>(op) ||
          (op->hasTrait<OpTrait::IsTerminator>() && !op->hasSuccessors()));
}

static bool canRunOnDevice(Operation *op) {
  if (isa<memref::LoadOp, memref::StoreOp, memref::DimOp, memref::AtomicRMWOp,
          memref::GenericAtomicRMWOp>(op))
    return isa<MemRefType>(
        op->getOperand(isa<memref::StoreOp, memref::AtomicRMWOp>(op))
            .getType());
  if (isa<scf::ParallelOp>(op))
    return llvm::all_of(op->getResultTypes(), isReducibleType);
  return isScalarOp(op) ||
         (hasOnlyScalars(op) && allCalleeOpsSatisfy(op, isScalarOp));
}

/// Returns true if `combiner` can be evaluated outside `loop`. This is required
/// because partial results are combined outside the iterations that produced
/// them.
static bool isMovableCombiner(Region &combiner, Operation *loop) {
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(combiner, captured);
  return llvm::none_of(
             captured,
             [&](Value value) { return isDefinedInside(value, loop); }) &&
         !findOp(&combiner, [](Operation *op) { return !isScalarOp(op); });
}

/// Returns true if `op` is defined for all operand values. `isPure` is not
/// sufficient: it also holds for ops that may divide by zero, branch on poison
/// or create an out-of-bounds view.
static bool isAlwaysDefined(Operation *op) {
  return isa<memref::DimOp, memref::GetGlobalOp>(op) ||
         (isScalarOp(op) && !op->getNumRegions() &&
          !isa<arith::RemSIOp, arith::RemUIOp, arith::FloorDivSIOp,
               math::IPowIOp, affine::AffineApplyOp, affine::AffineMinOp,
               affine::AffineMaxOp>(op));
}

static void hoistInvariants(LoopLikeOpInterface loop) {
  moveLoopInvariantCode(
      loop.getLoopRegions(),
      [&](Value value, Region *) { return loop.isDefinedOutsideOfLoop(value); },
      [&](Operation *op, Region *) {
        return isPure(op) && (isAlwaysDefined(op) || isKnownNonEmptyLoop(loop));
      },
      [&](Operation *op, Region *) { loop.moveOutOfLoop(op); });
}

static bool isMappable(scf::ParallelOp loop) {
  // Hoist constants and bounds, because any op between two loops prevents them
  // from forming a band.
  loop.walk(hoistInvariants);
  Operation *unsupportedOp = findOp(loop.getOperation(), [](Operation *op) {
    return !canRunOnDevice(op) ||
           (isa<scf::ReduceOp>(op) &&
            !llvm::all_of(op->getRegions(), [&](Region &combiner) {
              return isMovableCombiner(combiner, op->getParentOp());
            }));
  });
  if (unsupportedOp)
    emitRemark(loop.getLoc(), "not mapped: unsupported op in a GPU kernel: ")
        << unsupportedOp->getName();
  return !unsupportedOp;
}

namespace {

/// Converts a band to one `gpu.launch`. Each iteration is mapped to a thread
/// block if the band contains parallel loops, and to a thread otherwise.
class LaunchBuilder {
public:
  LaunchBuilder(scf::ParallelOp loop, const ParallelToGpuOptions &options)
      : options(options), loop(loop), band(loop),
        combiners(band.getCombiners()), b(loop.getLoc(), loop) {
    GpuMapping mapping = getGpuMapping(loop);
    mapsIterationsToBlocks = mapping != GpuMapping::Threads &&
                             containsParallelLoop(band.getBody()) &&
                             ThreadBlockBuilder::canDistribute(band.getBody());
    threadsPerBlock = mapping == GpuMapping::Blocks && !mapsIterationsToBlocks
                          ? 1
                          : options.blockSize;
    maxBlocks = mapping == GpuMapping::Threads ? 1 : options.maxBlocks;
  }

  /// Builds the launch. Returns the loop that must still combine the partial
  /// results of the blocks, or null if none is needed.
  scf::ParallelOp buildLaunch() && {
    bool needsSecondKernel =
        maxBlocks > 1 && llvm::any_of(combiners, [&](const Combiner &combiner) {
          return !combiner.kind || options.strategy == Strategy::SecondKernel;
        });
    for (Value init : loop.getInitVals())
      if (needsSecondKernel)
        partialResultArrays.emplace_back(b, init.getType(), maxBlocks);
      else
        accumulators.emplace_back(b, init);
    Value activeBlockCount = b.createOrFold<arith::MinUIOp>(
        b.createOrFold<arith::CeilDivUIOp>(
            band.buildTotalTripCount(b),
            buildIndex(b, mapsIterationsToBlocks ? 1 : threadsPerBlock)),
        buildIndex(b, maxBlocks));
    Value one = buildIndex(b, 1);
    Value gridSize =
        maxBlocks == 1 ? one
                       : b.createOrFold<arith::MaxUIOp>(activeBlockCount, one);
    auto launch = gpu::LaunchOp::create(
        b, gridSize, one, one, buildIndex(b, threadsPerBlock), one, one);
    b.setInsertionPointToStart(&launch.getBody().front());
    buildKernel(launch);
    b.setInsertionPointAfter(launch);
    if (needsSecondKernel)
      return buildFinalReductionLoop(activeBlockCount);
    band.replaceWith(llvm::map_to_vector(
        accumulators, [&](const DeviceAccumulator &accumulator) {
          return accumulator.buildReadAndFree(b);
        }));
    return nullptr;
  }

private:
  void buildKernel(gpu::LaunchOp launch) {
    ThreadBlockBuilder blockBuilder(launch, threadsPerBlock);
    Value threadId = launch.getThreadIds().x;
    Value iterationsPerBlock =
        buildIndex(b, mapsIterationsToBlocks ? 1 : threadsPerBlock);
    Value blockStart = b.createOrFold<arith::MulIOp>(launch.getBlockIds().x,
                                                     iterationsPerBlock);
    Value firstIteration = mapsIterationsToBlocks
                               ? blockStart
                               : arith::AddIOp::create(b, blockStart, threadId);
    scf::ForOp gridStrideLoop =
        band.moveIntoLoop(b, firstIteration,
                          b.createOrFold<arith::MulIOp>(launch.getGridSize().x,
                                                        iterationsPerBlock));
    SmallVector<Value> partialResults(gridStrideLoop.getResults());
    // A block has no iterations only if it is the only block, in which case
    // `blockStart` is 0.
    Value remainingIterations =
        arith::SubIOp::create(b, gridStrideLoop.getUpperBound(), blockStart);
    if (mapsIterationsToBlocks) {
      blockBuilder.distributeBlock(*gridStrideLoop.getBody());
    } else {
      sequentializeAllLoops(gridStrideLoop);
      for (auto [combiner, partialResult] :
           llvm::zip_equal(combiners, partialResults))
        partialResult = blockBuilder.buildBlockReduction(
            b, combiner, partialResult, remainingIterations);
    }
    if (!partialResults.empty())
      buildIfZero(b, threadId, [&] {
        storePartialResults(partialResults, launch.getBlockIds().x,
                            remainingIterations);
      });
    gpu::TerminatorOp::create(b);
  }

  void storePartialResults(ArrayRef<Value> partialResults, Value blockId,
                           Value remainingIterations) {
    for (auto [array, partialResult] :
         llvm::zip(partialResultArrays, partialResults))
      array.buildStore(b, partialResult, blockId);
    if (maxBlocks == 1) {
      Value hasIterations = arith::CmpIOp::create(
          b, arith::CmpIPredicate::ne, remainingIterations, buildIndex(b, 0));
      b.setInsertionPointToStart(
          scf::IfOp::create(b, hasIterations, /*withElseRegion=*/false)
              .thenBlock());
    }
    for (auto [accumulator, combiner, partialResult] :
         llvm::zip(accumulators, combiners, partialResults))
      if (maxBlocks == 1)
        accumulator.buildNonAtomicUpdate(b, combiner, partialResult);
      else
        accumulator.buildAtomicUpdate(b, *combiner.kind, partialResult,
                                      options.strategy == Strategy::Atomic);
  }

  scf::ParallelOp buildFinalReductionLoop(Value blockCount) {
    Value zero = buildIndex(b, 0);
    auto finalLoop = scf::ParallelOp::create(
        b, zero, blockCount, buildIndex(b, 1), loop.getInitVals());
    for (const DeviceArray &array : partialResultArrays)
      array.buildFree(b);
    b.setInsertionPointToStart(finalLoop.getBody());
    auto reduce = scf::ReduceOp::create(
        b,
        llvm::map_to_vector(partialResultArrays, [&](const DeviceArray &array) {
          return array.buildLoad(b, finalLoop.getInductionVars().front());
        }));
    for (auto [region, combiner] :
         llvm::zip_equal(reduce.getReductions(), combiners))
      region.takeBody(*combiner.region);
    band.replaceWith(finalLoop.getResults());
    return finalLoop;
  }

  ParallelToGpuOptions options;
  scf::ParallelOp loop;
  Band band;
  SmallVector<Combiner> combiners;
  Builder b;
  bool mapsIterationsToBlocks;
  int64_t threadsPerBlock;
  int64_t maxBlocks;
  SmallVector<DeviceAccumulator> accumulators;
  /// The partial result of each block, if a second kernel combines them.
  SmallVector<DeviceArray> partialResultArrays;
};

struct ParallelToGpu : impl::ParallelToGpuBase<ParallelToGpu> {
  using Base::Base;

  void runOnOperation() override {
    if (blockSize == 0 || maxBlocks == 0) {
      getOperation()->emitError("block-size and max-blocks must be positive");
      return signalPassFailure();
    }
    visitOp(getOperation(), SequentialScopes(getOperation()));
  }

  void visitOp(Operation *op, const SequentialScopes &sequentialScopes) {
    auto loop = dyn_cast<scf::ParallelOp>(op);
    if (loop && getGpuMapping(loop) != GpuMapping::Sequential &&
        isMappable(loop))
      return mapLoopToGpu(loop);
    if (!sequentialScopes.isScopeRoot(op))
      for (Region &region : op->getRegions())
        for (Operation &inner : llvm::make_early_inc_range(region.getOps()))
          visitOp(&inner, sequentialScopes);
  }

  void mapLoopToGpu(scf::ParallelOp loop) {
    loop.walk([](scf::ParallelOp inner) {
      if (getGpuMapping(inner) == GpuMapping::Sequential)
        sequentializeBand(inner);
    });
    if (scf::ParallelOp finalLoop =
            LaunchBuilder(loop, {blockSize, maxBlocks, strategy}).buildLaunch())
      LaunchBuilder(finalLoop, {blockSize, 1, strategy}).buildLaunch();
  }
};

} // namespace
} // namespace redcheck::lowering
