#include "lowering/passes/ThreadBlockBuilder.h"

#include "lowering/passes/Accesses.h"
#include "lowering/passes/IRUtils.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace redcheck::lowering {

static bool isAtomic(Operation *op) {
  return isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(op);
}

static bool writesMemory(Operation *root) {
  return findOp(root, [](Operation *op) {
    return isa<memref::StoreOp>(op) || isAtomic(op);
  });
}

bool containsParallelLoop(Block *block) {
  return findOp(block, llvm::IsaPred<scf::ParallelOp>);
}

/// An atomic op is executed by thread 0 only, so its result would be
/// unavailable to the other threads.
bool ThreadBlockBuilder::canDistribute(Block *block) {
  return !findOp(block, [](Operation *op) {
    return isAtomic(op) &&
           (!op->use_empty() || findOp(op, llvm::IsaPred<scf::ParallelOp>));
  });
}

void ThreadBlockBuilder::distributeBlock(Block &block) {
  SmallVector<Operation *> writes;
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block))) {
    bool hasLoop = findOp(op, llvm::IsaPred<scf::ParallelOp>);
    if (!hasLoop && writesMemory(op) && op->use_empty()) {
      writes.push_back(op);
      continue;
    }
    guardWrites(writes);
    writes.clear();
    if (auto loop = dyn_cast<scf::ParallelOp>(op))
      distributeLoop(loop);
    else if (hasLoop || writesMemory(op))
      for (Region &region : op->getRegions())
        for (Block &inner : region)
          distributeBlock(inner);
  }
}

/// Makes only thread 0 execute `writes`. The surrounding barriers preserve the
/// order of every thread's reads relative to the writes.
void ThreadBlockBuilder::guardWrites(ArrayRef<Operation *> writes) const {
  if (writes.empty())
    return;
  Builder b(writes.front()->getLoc(), writes.front());
  gpu::BarrierOp::create(b);
  b.setInsertionPoint(writes.back()->getNextNode());
  buildIfZero(b, threadId, [&] {
    for (Operation *write : writes)
      write->moveBefore(b.getBlock()->getTerminator());
  });
  gpu::BarrierOp::create(b);
}

void ThreadBlockBuilder::distributeLoop(scf::ParallelOp loop) {
  Band band(loop);
  if (containsParallelLoop(band.getBody()) &&
      getGpuMapping(loop) != GpuMapping::Threads)
    return distributeBlock(*sequentializeBand(loop).getBody());
  Builder b(loop.getLoc(), loop);
  bool hasWrites = writesMemory(loop);
  if (hasWrites)
    gpu::BarrierOp::create(b);
  scf::ForOp threadLoop =
      band.moveIntoLoop(b, threadId, buildIndex(b, blockSize));
  sequentializeAllLoops(threadLoop);
  if (hasWrites)
    gpu::BarrierOp::create(b);
  Value tripCount = threadLoop.getUpperBound();
  SmallVector<Value> results;
  for (auto [combiner, init, partialResult] : llvm::zip_equal(
           band.getCombiners(), loop.getInitVals(), threadLoop.getResults())) {
    Value reduced = buildBlockReduction(b, combiner, partialResult, tripCount);
    auto buildCombination = [&] {
      return combiner.buildCombination(b, init, reduced);
    };
    results.push_back(
        combiner.kind
            ? buildCombination()
            : buildIfElse(b,
                          arith::CmpIOp::create(b, arith::CmpIPredicate::ne,
                                                tripCount, buildIndex(b, 0)),
                          buildCombination, init));
  }
  band.replaceWith(results);
}

Value ThreadBlockBuilder::buildBlockReduction(Builder &b,
                                              const Combiner &combiner,
                                              Value partialResult,
                                              Value activeThreadCount) {
  if (combiner.kind) {
    auto operationAttr = b.getAttr<gpu::AllReduceOperationAttr>(
        *gpu::symbolizeAllReduceOperation(combiner.kind->gpuKind));
    if (!partialResult.getType().isIndex())
      return gpu::AllReduceOp::create(b, partialResult, operationAttr,
                                      /*uniform=*/true);
    return convertFromStorageType(
        b,
        buildBlockReduction(b, combiner, convertToStorageType(b, partialResult),
                            activeThreadCount),
        partialResult.getType());
  }
  // Without an identity for the inactive threads to contribute, use a tree
  // reduction in workgroup memory.
  Type type = partialResult.getType();
  Value buffer = launch.addWorkgroupAttribution(
      getWorkgroupArrayType(blockSize, getStorageType(type)), b.getLoc());
  auto loadElement = [&](Value index) {
    return convertFromStorageType(b, memref::LoadOp::create(b, buffer, index),
                                  type);
  };
  memref::StoreOp::create(b, convertToStorageType(b, partialResult), buffer,
                          threadId);
  gpu::BarrierOp::create(b);
  activeThreadCount = b.createOrFold<arith::MinUIOp>(activeThreadCount,
                                                     buildIndex(b, blockSize));
  for (auto offset = int64_t(llvm::PowerOf2Ceil(blockSize) / 2); offset > 0;
       offset /= 2) {
    Value otherIndex =
        arith::AddIOp::create(b, threadId, buildIndex(b, offset));
    Value end = b.createOrFold<arith::MinUIOp>(activeThreadCount,
                                               buildIndex(b, 2 * offset));
    auto ifOp = scf::IfOp::create(
        b, arith::CmpIOp::create(b, arith::CmpIPredicate::ult, otherIndex, end),
        /*withElseRegion=*/false);
    b.setInsertionPointToStart(ifOp.thenBlock());
    Value threadValue = loadElement(threadId);
    memref::StoreOp::create(
        b,
        convertToStorageType(b, combiner.buildCombination(
                                    b, threadValue, loadElement(otherIndex))),
        buffer, threadId);
    b.setInsertionPointAfter(ifOp);
    gpu::BarrierOp::create(b);
  }
  Value reduced = loadElement(buildIndex(b, 0));
  gpu::BarrierOp::create(b);
  return reduced;
}

} // namespace redcheck::lowering
