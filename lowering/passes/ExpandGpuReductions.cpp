#include "lowering/passes/Accesses.h"
#include "lowering/passes/IRUtils.h"
#include "lowering/passes/Inlining.h"
#include "lowering/passes/Launches.h"
#include "lowering/passes/Passes.h"
#include "lowering/passes/Reductions.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace redcheck::lowering {

#define GEN_PASS_DEF_EXPANDGPUREDUCTIONS
#include "lowering/passes/Passes.h.inc"

static constexpr int64_t kMaxBlockSize = 1024;

/// Widens the shuffled value to its storage type, because devices shuffle only
/// 32-bit and 64-bit values.
static void widenShuffle(gpu::ShuffleOp op) {
  Value result = op.getShuffleResult();
  Type type = result.getType();
  if (!isReducibleType(type) || getStorageType(type) == type)
    return;
  Builder b(op.getLoc(), op);
  auto wideShuffle =
      gpu::ShuffleOp::create(b, convertToStorageType(b, op.getValue()),
                             op.getOffset(), op.getWidth(), op.getMode());
  op->replaceAllUsesWith(ValueRange{
      convertFromStorageType(b, wideShuffle.getShuffleResult(), type),
      wideShuffle.getValid()});
  op.erase();
}

namespace {

using CombineFn = function_ref<Value(Value, Value)>;

/// Expands the reductions of one kernel.
class ReductionExpander {
public:
  ReductionExpander(Operation *kernel, std::optional<Dim3> blockSize,
                    const ExpandGpuReductionsOptions &options)
      : kernel(kernel), b(kernel->getLoc(), kernel->getContext()),
        blockSize(blockSize), subgroupSize(options.subgroupSize),
        hasLinearLanes(options.linearLanes) {
    // Vulkan guarantees full subgroups only if the block's x dimension is a
    // multiple of the subgroup size.
    hasFullSubgroups = blockSize && (hasLinearLanes ? getVolume(*blockSize)
                                                    : (*blockSize)[0]) %
                                            subgroupSize ==
                                        0;
    if (!hasLinearLanes && !hasFullSubgroups)
      subgroupSize = 1;
  }

  /// Each subgroup stores its result to its own element of a workgroup buffer,
  /// and every thread then reduces that buffer. No two threads store to the
  /// same element.
  void expandReduction(gpu::AllReduceOp op) {
    buildThreadPosition(op);
    auto combine = [&](Value left, Value right) {
      if (std::optional<gpu::AllReduceOperation> name = op.getOp())
        return buildCombine(
            b, getReductionKindByGpuName(stringifyEnum(*name), op.getType()),
            left, right);
      return buildCombine(b, op.getBody(), left, right);
    };
    Value buffer = getOrCreateWorkgroupBuffer(getStorageType(op.getType()));
    Value subgroupResult =
        buildButterflyReduction(op.getValue(), 1, subgroupSize, combine);
    buildIfZero(b, laneId, [&] {
      memref::StoreOp::create(b, convertToStorageType(b, subgroupResult),
                              buffer, subgroupId);
    });
    gpu::BarrierOp::create(b);

    auto loadElement = [&](Value index) {
      return convertFromStorageType(b, memref::LoadOp::create(b, buffer, index),
                                    op.getType());
    };
    Value one = buildIndex(b, 1);
    Value subgroupCount = b.createOrFold<arith::DivUIOp>(
        b.createOrFold<arith::AddIOp>(threadCount,
                                      buildIndex(b, subgroupSize - 1)),
        buildIndex(b, subgroupSize));
    auto loop = scf::ForOp::create(b, one, subgroupCount, one,
                                   loadElement(buildIndex(b, 0)));
    b.setInsertionPointToStart(loop.getBody());
    scf::YieldOp::create(b, combine(loop.getRegionIterArg(0),
                                    loadElement(loop.getInductionVar())));
    // This barrier is needed because the next reduction reuses the buffer.
    b.setInsertionPointAfter(loop);
    gpu::BarrierOp::create(b);
    op.replaceAllUsesWith(loop.getResult(0));
    op.erase();
  }

  void expandReduction(gpu::SubgroupReduceOp op) {
    int64_t stride = op.getClusterStride();
    int64_t end = op.getClusterSize().value_or(subgroupSize) * stride;
    if (subgroupSize == 1 || end > subgroupSize) {
      emitRemark(op.getLoc(),
                 "not expanded: gpu.subgroup_reduce requires full subgroups "
                 "that are at least as large as its cluster span");
      return;
    }
    buildThreadPosition(op);
    const ReductionKind &kind =
        getReductionKindByGpuName(stringifyEnum(op.getOp()), op.getType());
    Value result = buildButterflyReduction(
        op.getValue(), stride, end, [&](Value left, Value right) {
          return buildCombine(b, kind, left, right);
        });
    if (!hasFullSubgroups) {
      Value firstLane =
          arith::AndIOp::create(b, laneId, buildIndex(b, ~(end - stride)));
      result = buildShuffle(result, castToI32(firstLane), gpu::ShuffleMode::IDX)
                   .first;
    }
    op.replaceAllUsesWith(result);
    op.erase();
  }

private:
  Value castToI32(Value index) {
    return b.createOrFold<arith::IndexCastOp>(b.getI32Type(), index);
  }

  /// Sets the insertion point before `op`, and builds `threadCount`, `laneId`,
  /// `subgroupId` and `activeLaneCount` there.
  void buildThreadPosition(Operation *op) {
    b.setLoc(op->getLoc());
    b.setInsertionPoint(op);
    Value threadId = buildIndex(b, 0);
    threadCount = buildIndex(b, 1);
    for (auto dim : {gpu::Dimension::x, gpu::Dimension::y, gpu::Dimension::z}) {
      if (blockSize && (*blockSize)[size_t(dim)] == 1)
        continue;
      Value offset = b.createOrFold<arith::MulIOp>(
          gpu::ThreadIdOp::create(b, dim), threadCount);
      threadId = b.createOrFold<arith::AddIOp>(offset, threadId);
      threadCount = b.createOrFold<arith::MulIOp>(
          blockSize ? buildIndex(b, (*blockSize)[size_t(dim)])
                    : gpu::BlockDimOp::create(b, dim),
          threadCount);
    }
    Value size = buildIndex(b, subgroupSize);
    if (hasLinearLanes || subgroupSize == 1) {
      laneId = b.createOrFold<arith::RemUIOp>(threadId, size);
      subgroupId = b.createOrFold<arith::DivUIOp>(threadId, size);
    } else {
      laneId = gpu::LaneIdOp::create(b, IntegerAttr());
      subgroupId = gpu::SubgroupIdOp::create(b, IntegerAttr());
    }
    if (!hasFullSubgroups && subgroupSize > 1) {
      Value remainingThreadCount = arith::SubIOp::create(
          b, threadCount, arith::SubIOp::create(b, threadId, laneId));
      size = arith::MinUIOp::create(b, size, remainingThreadCount);
    }
    activeLaneCount = castToI32(size);
  }

  std::pair<Value, Value> buildShuffle(Value value, Value offset,
                                       gpu::ShuffleMode mode) {
    auto op = gpu::ShuffleOp::create(b, convertToStorageType(b, value), offset,
                                     activeLaneCount, mode);
    return {convertFromStorageType(b, op.getShuffleResult(), value.getType()),
            op.getValid()};
  }

  /// Builds a butterfly reduction of `value`. In a full subgroup, every lane
  /// receives the result for its cluster. In a partial subgroup, only the first
  /// lane of each cluster does.
  Value buildButterflyReduction(Value value, int64_t firstOffset, int64_t end,
                                CombineFn combine) {
    for (int64_t offset = firstOffset; offset < end; offset *= 2) {
      auto [other, isValid] =
          buildShuffle(value, arith::ConstantIntOp::create(b, offset, 32),
                       gpu::ShuffleMode::XOR);
      if (hasFullSubgroups) {
        value = combine(value, other);
        continue;
      }
      // The combiner may be undefined for the value shuffled from an inactive
      // lane.
      value =
          buildIfElse(b, isValid, [&] { return combine(value, other); }, value);
    }
    return value;
  }

  Value getOrCreateWorkgroupBuffer(Type elementType) {
    Value &buffer = workgroupBuffers[elementType];
    if (buffer)
      return buffer;
    int64_t maxThreadCount =
        blockSize ? std::max<int64_t>(getVolume(*blockSize), 1) : kMaxBlockSize;
    MemRefType type = getWorkgroupArrayType(
        llvm::divideCeilSigned(maxThreadCount, subgroupSize), elementType);
    if (auto launch = dyn_cast<gpu::LaunchOp>(kernel))
      return buffer = launch.addWorkgroupAttribution(type, b.getLoc());
    return buffer = cast<gpu::GPUFuncOp>(kernel).addWorkgroupAttribution(
               type, b.getLoc());
  }

  Operation *kernel;
  Builder b;
  std::optional<Dim3> blockSize;
  int64_t subgroupSize;
  bool hasLinearLanes;
  bool hasFullSubgroups;
  DenseMap<Type, Value> workgroupBuffers;
  Value threadCount;
  Value laneId;
  Value subgroupId;
  /// The number of active lanes in the current subgroup.
  Value activeLaneCount;
};

struct ExpandGpuReductions
    : impl::ExpandGpuReductionsBase<ExpandGpuReductions> {
  using Base::Base;

  void runOnOperation() override {
    if (!llvm::isPowerOf2_32(subgroupSize)) {
      getOperation()->emitError("subgroup-size must be a power of two");
      return signalPassFailure();
    }
    // Inline functions that contain reductions, because only a kernel can own
    // workgroup memory.
    getOperation()->walk([](gpu::GPUModuleOp module) {
      inlineDeviceFunctions(module, [](Operation *function) {
        return findOp(function,
                      llvm::IsaPred<gpu::AllReduceOp, gpu::SubgroupReduceOp>);
      });
    });
    getOperation()->walk([&](Operation *op) {
      auto function = dyn_cast<gpu::GPUFuncOp>(op);
      if (isa<gpu::LaunchOp>(op) || (function && function.isKernel()))
        expandKernel(op);
    });
  }

  /// Returns true if `op` is executed uniformly by all threads, as the
  /// expansion requires, and has a supported type and combiner. Otherwise emits
  /// a remark.
  static bool isExpandable(auto op, Operation *kernel) {
    if (!op.getUniform() && op->getBlock() != &kernel->getRegion(0).front()) {
      emitRemark(op.getLoc(), "not expanded: ")
          << op->getName() << " is not marked uniform";
      return false;
    }
    if (!isReducibleType(op.getType()) ||
        (op->getNumRegions() && op->getRegion(0).getBlocks().size() > 1)) {
      emitRemark(op.getLoc(), "not expanded: ")
          << op->getName()
          << " has an unsupported type or a multi-block combiner";
      return false;
    }
    return true;
  }

  /// NVVM has no equivalent of `gpu.subgroup_size`, and the conversions require
  /// shuffles to have a constant width.
  void replaceSubgroupSize(gpu::SubgroupSizeOp op) {
    Builder b(op.getLoc(), op);
    op.replaceAllUsesWith(buildIndex(b, subgroupSize));
    op.erase();
  }

  void expandKernel(Operation *kernel) {
    // A `subgroupSize` of 1 means that the size is unknown.
    if (subgroupSize != 1)
      kernel->walk([&](gpu::SubgroupSizeOp op) { replaceSubgroupSize(op); });
    kernel->walk([](gpu::ShuffleOp op) {
      Builder b(op.getLoc(), op);
      if (auto cast = op.getWidth().getDefiningOp<arith::IndexCastOp>())
        if (std::optional<int64_t> width = getConstantIntValue(cast.getIn()))
          op.getWidthMutable().set(arith::ConstantIntOp::create(b, *width, 32));
    });
    ReductionExpander expander(kernel,
                               getStaticBlockSize(kernel, getOperation()),
                               {subgroupSize, linearLanes});
    kernel->walk([&](Operation *op) {
      TypeSwitch<Operation *>(op).Case<gpu::AllReduceOp, gpu::SubgroupReduceOp>(
          [&](auto reduction) {
            if (isExpandable(reduction, kernel))
              expander.expandReduction(reduction);
          });
    });
    kernel->walk(widenShuffle);
  }
};

} // namespace
} // namespace redcheck::lowering
