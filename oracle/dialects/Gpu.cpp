#include "machine/Comparisons.h"
#include "machine/GridOps.h"
#include "oracle/OpTable.h"
#include "oracle/dialects/ControlFlow.h"
#include "oracle/dialects/MemRefAccess.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace redcheck::oracle {

using machine::Coordinate;
using machine::GridShape;
using machine::Storage;
using machine::Thread;

/// Returns the coordinate that `upper_bound` limits on the op that reads
/// `coordinate`. For a lane or subgroup ID, it limits the number of IDs.
static Coordinate getBoundedCoordinate(Coordinate coordinate) {
  switch (coordinate) {
  case Coordinate::LaneId:
    return Coordinate::SubgroupSize;
  case Coordinate::SubgroupId:
    return Coordinate::SubgroupCount;
  default:
    return coordinate;
  }
}

template <typename OpType>
static void defineCoordinate(Translator &translator, OpType op,
                             Coordinate coordinate, unsigned dim) {
  using enum Coordinate;
  translator.emitTo(translator.defineValue(op),
                    readCoordinate(coordinate, dim));
  std::optional<APInt> bound = op.getUpperBound();
  if (!bound)
    return;
  bool isExclusive =
      llvm::is_contained({ThreadId, BlockId, GlobalId}, coordinate);
  translator.emitAssert(
      translator.emit(machine::getIntegerComparison(isExclusive ? "ult" : "ule",
                                                    ScalarType::Index),
                      translator.emit(readCoordinate(
                          getBoundedCoordinate(coordinate), dim)),
                      translator.getConstant(bound->getZExtValue())),
      llvm::formatv("the launch exceeds upper_bound {0}", bound->getZExtValue())
          .str());
}

template <typename OpType, Coordinate Kind>
static void translateCoordinate(Translator &translator, OpType op) {
  defineCoordinate(translator, op, Kind, unsigned(op.getDimension()));
}

template <typename OpType, Coordinate Kind>
static void translateSubgroupCoordinate(Translator &translator, OpType op) {
  translator.dependsOnSubgroupSize = true;
  defineCoordinate(translator, op, Kind, 0);
}

/// Returns a callback that reads the grid shape of the launch `op` at run time.
/// The callback returns nullopt after a fault.
template <typename OpType>
static auto createShapeReader(Translator &translator, OpType op) {
  if (op.hasClusterSize())
    translator.throwUnsupported("cluster launches are not supported");
  Regs sizes = translator.getRegs(
      ValueRange{op.getGridSizeX(), op.getGridSizeY(), op.getGridSizeZ(),
                 op.getBlockSizeX(), op.getBlockSizeY(), op.getBlockSizeZ()});
  Value sharedBytes = op.getDynamicSharedMemorySize();
  sizes.push_back(sharedBytes ? translator.getReg(sharedBytes)
                              : translator.getConstant(0));
  return [sizes](const machine::Value *regs,
                 const Thread &thread) -> std::optional<GridShape> {
    std::optional<std::vector<int64_t>> sizeValues =
        readIndices(regs, thread, sizes);
    if (!sizeValues)
      return std::nullopt;
    const std::vector<int64_t> &values = *sizeValues;
    return GridShape{{values[0], values[1], values[2]},
                     {values[3], values[4], values[5]},
                     uint64_t(values[6])};
  };
}

static void defineAttributions(Translator &translator, auto kernel) {
  for (BlockArgument attribution : kernel.getWorkgroupAttributions())
    defineWorkgroupMemRef(translator, attribution,
                          attribution.getAsOpaquePointer());
  for (BlockArgument attribution : kernel.getPrivateAttributions())
    defineAllocation(translator, attribution, {}, Storage::Stack);
}

/// Emits a launch that runs the code from `emitBody` on every thread of `op`.
/// Each thread starts with a copy of the host's registers, so it can use all
/// host values.
template <typename OpType>
static void emitInterpretedLaunch(Translator &translator, OpType op,
                                  function_ref<void()> emitBody) {
  size_t entryIndex = translator.emitKernel(emitBody);
  translator.emitNative([entryIndex,
                         readShape = createShapeReader(translator, op)](
                            machine::Value *regs, Thread &thread) {
    std::optional<GridShape> shape = readShape(regs, thread);
    return shape && runGrid(*thread.execution, *thread.program,
                            &thread.program->code[entryIndex], regs, *shape);
  });
}

static void translateLaunch(Translator &translator, gpu::LaunchOp op) {
  if (translator.options.useExternalKernels)
    translator.throwUnsupported(
        "the launch must be outlined to run as an external kernel");
  emitInterpretedLaunch(translator, op, [&] {
    defineAttributions(translator, op);
    for (auto [coordinate, values] :
         {std::pair(Coordinate::BlockId, op.getBlockIds()),
          std::pair(Coordinate::ThreadId, op.getThreadIds()),
          std::pair(Coordinate::GridSize, op.getGridSize()),
          std::pair(Coordinate::BlockSize, op.getBlockSize())})
      for (auto [dim, value] :
           llvm::enumerate(std::array{values.x, values.y, values.z}))
        if (!value.use_empty())
          translator.emitTo(translator.defineValue(value),
                            readCoordinate(coordinate, dim));
    translator.translateRegion(op.getBody());
  });
}

static void emitExternalLaunch(Translator &translator, gpu::LaunchFuncOp op) {
  SmallVector<std::pair<bool, Descriptor>> operands;
  for (Value operand : op.getKernelOperands()) {
    bool isMemRef = isa<MemRefType>(operand.getType());
    if (!isMemRef && !operand.getType().isIntOrIndexOrFloat())
      translator.throwUnsupported(
          "kernel arguments must be scalars or ranked memrefs");
    operands.emplace_back(isMemRef, Descriptor(translator, operand));
  }
  translator.emitNative([operands, module = op.getKernelModuleName().getValue(),
                         kernel = op.getKernelName().getValue(),
                         readShape = createShapeReader(translator, op)](
                            machine::Value *regs, Thread &thread) {
    machine::KernelLauncher *launcher = thread.execution->options.launcher;
    if (!launcher)
      return thread.failAtCurrentPc(
          "the kernel is not in a format that the interpreter supports",
          FailureKind::Unsupported);
    std::optional<GridShape> shape = readShape(regs, thread);
    if (!shape)
      return false;
    machine::KernelLaunch launch{module, kernel, *shape, {}};
    for (const auto &[isMemRef, descriptor] : operands) {
      std::optional<machine::View> view =
          isMemRef ? descriptor.readView(regs, thread)
                   : machine::View{descriptor.type, 0, 0, {}, {}};
      if (!view)
        return false;
      launch.arguments.push_back({isMemRef, regs[descriptor.firstReg], *view});
    }
    return launcher->launch(launch, *thread.execution);
  });
}

static void emitKnownSizeChecks(Translator &translator,
                                std::optional<ArrayRef<int32_t>> knownSizes,
                                gpu::KernelDim3 sizes,
                                const char *attributeName) {
  for (auto [knownSize, size] :
       llvm::zip(knownSizes.value_or(ArrayRef<int32_t>()),
                 std::array{sizes.x, sizes.y, sizes.z}))
    translator.emitAssert(
        translator.emit(machine::getIntegerComparison("eq", ScalarType::Index),
                        translator.getReg(size),
                        translator.getConstant(knownSize)),
        llvm::formatv("the launch differs from the kernel's {0}", attributeName)
            .str());
}

static void translateLaunchFunc(Translator &translator, gpu::LaunchFuncOp op) {
  auto kernel = translator.symbols.lookupNearestSymbolFrom<gpu::GPUFuncOp>(
      op, op.getKernel());
  // The conversion to SPIR-V keeps the gpu.module next to the spirv.module.
  auto convertedModule =
      translator.symbols.lookupNearestSymbolFrom<spirv::ModuleOp>(
          op, StringAttr::get(op.getContext(),
                              "__spv__" + op.getKernelModuleName().getValue()));
  if (kernel) {
    emitKnownSizeChecks(translator, kernel.getKnownBlockSize(),
                        op.getBlockSizeOperandValues(), "known_block_size");
    emitKnownSizeChecks(translator, kernel.getKnownGridSize(),
                        op.getGridSizeOperandValues(), "known_grid_size");
  }
  if (!kernel || convertedModule || translator.options.useExternalKernels)
    return emitExternalLaunch(translator, op);
  translator.assignValues(
      kernel.getArguments().take_front(op.getNumKernelOperands()),
      op.getKernelOperands());
  emitInterpretedLaunch(translator, op, [&] {
    translator.emitCall(kernel,
                        [&] { defineAttributions(translator, kernel); });
  });
}

static void translateAlloc(Translator &translator, gpu::AllocOp op) {
  defineAllocation(translator, op.getMemref(), op.getDynamicSizes(),
                   Storage::Device);
}

static void translateGpuDealloc(Translator &translator, gpu::DeallocOp op) {
  emitRelease(translator, op.getMemref(), Storage::Device);
}

static void translateMemcpy(Translator &translator, gpu::MemcpyOp op) {
  emitCopy(translator, op.getSrc(), op.getDst());
}

static void translateMemset(Translator &translator, gpu::MemsetOp op) {
  emitFill(translator, op.getValue(), op.getDst());
}

static void translateDynamicShared(Translator &translator,
                                   gpu::DynamicSharedMemoryOp op) {
  Reg byteCount =
      translator.emit(readCoordinate(Coordinate::DynamicSharedBytes));
  defineMemRefFromAddress(
      translator, op,
      translator.emitWorkgroupArray(nullptr, ScalarType::I8, byteCount),
      {byteCount});
}

void addGpuOps(OpTable &table) {
  using enum Coordinate;
  table.add(translateCoordinate<gpu::ThreadIdOp, ThreadId>);
  table.add(translateCoordinate<gpu::BlockIdOp, BlockId>);
  table.add(translateCoordinate<gpu::BlockDimOp, BlockSize>);
  table.add(translateCoordinate<gpu::GridDimOp, GridSize>);
  table.add(translateCoordinate<gpu::GlobalIdOp, GlobalId>);
  table.add(translateSubgroupCoordinate<gpu::LaneIdOp, LaneId>);
  table.add(translateSubgroupCoordinate<gpu::SubgroupIdOp, SubgroupId>);
  table.add(translateSubgroupCoordinate<gpu::SubgroupSizeOp, SubgroupSize>);
  table.add(translateSubgroupCoordinate<gpu::NumSubgroupsOp, SubgroupCount>);
  table.add(translateLaunch);
  table.add(translateLaunchFunc);
  table.add("gpu.return", translateReturn);
  table.add(translateAlloc);
  table.add(translateGpuDealloc);
  table.add(translateMemcpy);
  table.add(translateMemset);
  table.add(translateDynamicShared);
  // All memory is visible to the device, and executing each asynchronous op
  // immediately is a legal order.
  table.addIgnored("gpu.host_register");
  table.addIgnored("gpu.host_unregister");
  table.addIgnored("gpu.wait");
}

} // namespace redcheck::oracle
