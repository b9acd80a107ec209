#include "tests/doubles/Faults.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace redcheck::faults {

/// The fault that `mapSumToGpu` injects. `None` gives a correct mapping.
enum class MappingFault : uint8_t {
  None,
  IdleThreadsAddInit,
  ReducesUnderGuard,
  LeaksAccumulator,
  FloorsBlockCount
};

/// Returns true if `loop` is a one-dimensional i32 sum at function level whose
/// body contains only loads and arith ops.
static bool isSimpleSum(scf::ParallelOp loop) {
  return isa<FunctionOpInterface>(loop->getParentOp()) &&
         loop.getNumLoops() == 1 && loop.getNumResults() == 1 &&
         loop.getResult(0).getType().isInteger(32) &&
         isa<arith::AddIOp>(
             loop.getBody()->getTerminator()->getRegion(0).front().front()) &&
         llvm::all_of(loop.getBody()->without_terminator(), [](Operation &op) {
           return isa<memref::LoadOp>(op) ||
                  isa<arith::ArithDialect>(op.getDialect());
         });
}

/// Replaces `loop` with a `gpu.launch` that runs one iteration per thread. Each
/// block atomically adds its partial sum to an accumulator in device memory.
static void mapSumToGpu(Builder &b, scf::ParallelOp loop, MappingFault fault) {
  if (!isSimpleSum(loop))
    return;
  Value zero = createIndex(b, 0);
  Value one = createIndex(b, 1);
  Value blockSize = createIndex(b, 32);
  Value init = loop.getInitVals()[0];
  Value span = arith::SubIOp::create(b, loop.getUpperBound()[0],
                                     loop.getLowerBound()[0]);
  Value tripCount = arith::CeilDivUIOp::create(
      b, arith::MaxSIOp::create(b, span, zero), loop.getStep()[0]);
  Value blockCount =
      fault == MappingFault::FloorsBlockCount
          ? b.createOrFold<arith::DivUIOp>(tripCount, blockSize)
          : b.createOrFold<arith::CeilDivUIOp>(tripCount, blockSize);
  auto type = MemRefType::get({}, init.getType());
  Value hostAccumulator = memref::AllocaOp::create(b, type);
  Value deviceAccumulator = gpu::AllocOp::create(b, type, Type(), ValueRange(),
                                                 ValueRange(), ValueRange())
                                .getMemref();
  memref::StoreOp::create(b, init, hostAccumulator);
  gpu::MemcpyOp::create(b, Type(), ValueRange(), deviceAccumulator,
                        hostAccumulator);
  auto launch =
      gpu::LaunchOp::create(b, arith::MaxUIOp::create(b, blockCount, one), one,
                            one, blockSize, one, one);
  gpu::MemcpyOp::create(b, Type(), ValueRange(), hostAccumulator,
                        deviceAccumulator);
  if (fault != MappingFault::LeaksAccumulator)
    gpu::DeallocOp::create(b, Type(), ValueRange(), deviceAccumulator);
  loop.getResult(0).replaceAllUsesWith(
      memref::LoadOp::create(b, hostAccumulator, ValueRange()));

  b.setInsertionPointToStart(&launch.getBody().front());
  Value threadId = launch.getThreadIds().x;
  Value iterationIndex = arith::AddIOp::create(
      b, arith::MulIOp::create(b, launch.getBlockIds().x, blockSize), threadId);
  auto createBlockSum = [&](Value partialResult) -> Value {
    return gpu::AllReduceOp::create(
        b, partialResult,
        b.getAttr<gpu::AllReduceOperationAttr>(gpu::AllReduceOperation::ADD),
        /*uniform=*/true);
  };
  auto guard =
      scf::IfOp::create(b, init.getType(),
                        arith::CmpIOp::create(b, arith::CmpIPredicate::ult,
                                              iterationIndex, tripCount),
                        /*withElseRegion=*/true);
  Value sum = fault == MappingFault::ReducesUnderGuard
                  ? guard.getResult(0)
                  : createBlockSum(guard.getResult(0));
  auto ifFirstThread = scf::IfOp::create(
      b, arith::CmpIOp::create(b, arith::CmpIPredicate::eq, threadId, zero),
      /*withElseRegion=*/false);
  gpu::TerminatorOp::create(b);
  b.setInsertionPointToStart(ifFirstThread.thenBlock());
  memref::AtomicRMWOp::create(b, arith::AtomicRMWKind::addi, sum,
                              deviceAccumulator, ValueRange());
  b.setInsertionPointToStart(guard.elseBlock());
  scf::YieldOp::create(b, fault == MappingFault::IdleThreadsAddInit
                              ? init
                              : arith::ConstantIntOp::create(b, 0, 32));
  b.setInsertionPointToStart(guard.thenBlock());
  IRMapping mapping;
  mapping.map(loop.getInductionVars()[0],
              arith::AddIOp::create(
                  b, loop.getLowerBound()[0],
                  arith::MulIOp::create(b, iterationIndex, loop.getStep()[0])));
  for (Operation &op : loop.getBody()->without_terminator())
    b.clone(op, mapping);
  Value partialResult =
      mapping.lookupOrDefault(loop.getBody()->getTerminator()->getOperand(0));
  scf::YieldOp::create(b, fault == MappingFault::ReducesUnderGuard
                              ? createBlockSum(partialResult)
                              : partialResult);
  loop.erase();
}

static Fault mapSumsToGpu(MappingFault fault) {
  return applyToEach<scf::ParallelOp>(
      [fault](Builder &b, scf::ParallelOp loop) {
        mapSumToGpu(b, loop, fault);
      });
}

/// Guards the barrier `op` so that only threads with an x index below 5 reach
/// it.
static void makeBarrierDivergent(Builder &b, gpu::BarrierOp op) {
  Value reachesBarrier = arith::CmpIOp::create(
      b, arith::CmpIPredicate::ult,
      gpu::ThreadIdOp::create(b, gpu::Dimension::x), createIndex(b, 5));
  op->moveBefore(scf::IfOp::create(b, reachesBarrier, /*withElseRegion=*/false)
                     .thenYield());
}

FaultMap getGpuFaults() {
  return {
      {"mapped-sums", mapSumsToGpu(MappingFault::None)},
      {"idle-threads-add-init", mapSumsToGpu(MappingFault::IdleThreadsAddInit)},
      {"reduce-under-guard", mapSumsToGpu(MappingFault::ReducesUnderGuard)},
      {"leaked-cell", mapSumsToGpu(MappingFault::LeaksAccumulator)},
      {"floored-blocks", mapSumsToGpu(MappingFault::FloorsBlockCount)},
      {"no-barrier", eraseEach<gpu::BarrierOp>()},
      {"divergent-barrier", applyToEach<gpu::BarrierOp>(makeBarrierDivergent)},
      {"unguarded-shuffle",
       applyToEach<gpu::ShuffleOp>([](Builder &b, gpu::ShuffleOp op) {
         op.getValid().replaceAllUsesWith(
             arith::ConstantIntOp::create(b, 1, 1));
         op.getWidthMutable().set(arith::ConstantIntOp::create(b, 32, 32));
       })},
      {"subgroup-only",
       applyToEach<gpu::AllReduceOp>([](Builder &b, gpu::AllReduceOp op) {
         if (std::optional<gpu::AllReduceOperation> kind = op.getOp())
           op.replaceAllUsesWith(
               gpu::SubgroupReduceOp::create(b, op.getValue(), *kind, true)
                   .getResult());
       })},
      {"leak", eraseEach<gpu::DeallocOp>()},
      {"no-copy", eraseEach<gpu::MemcpyOp>()},
      {"huge-block",
       applyToEach<gpu::LaunchOp>([](Builder &b, gpu::LaunchOp op) {
         op.getBlockSizeXMutable().set(createIndex(b, 2048));
       })},
      {"renamed-kernel",
       applyToEach<spirv::FuncOp>([](Builder &, spirv::FuncOp op) {
         (void)SymbolTable(op->getParentOp()).rename(op, "other");
       })},
      {"identity",
       applyToEach<LLVM::ConstantOp>([](Builder &b, LLVM::ConstantOp op) {
         if (isa<omp::DeclareReductionOp>(op->getParentOp()))
           op.setValueAttr(b.getIntegerAttr(op.getType(), 1));
       })},
      {"atomic-region",
       applyToEach<LLVM::AtomicRMWOp>([](Builder &, LLVM::AtomicRMWOp op) {
         op.setBinOp(LLVM::AtomicBinOp::_or);
       })},
      {"byref", applyToEach<omp::WsloopOp>([](Builder &, omp::WsloopOp op) {
         op.setReductionByref(
             SmallVector<bool>(op.getNumReductionVars(), true));
       })},
  };
}

} // namespace redcheck::faults
