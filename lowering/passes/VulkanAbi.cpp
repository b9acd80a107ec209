#include "lowering/passes/Accesses.h"
#include "lowering/passes/IRUtils.h"
#include "lowering/passes/Inlining.h"
#include "lowering/passes/Launches.h"
#include "lowering/passes/Passes.h"
#include "lowering/passes/Reductions.h"

#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace redcheck::lowering {

#define GEN_PASS_DEF_VULKANABI
#include "lowering/passes/Passes.h.inc"

/// The memory spaces that the upstream conversion maps to the Workgroup and
/// Function storage classes.
static constexpr int kWorkgroupSpace = 3;
static constexpr int kFunctionSpace = 6;

static std::optional<MutableOperandRange> getMutableSubscripts(Operation *op) {
  return TypeSwitch<Operation *, std::optional<MutableOperandRange>>(op)
      .Case<memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp,
            memref::GenericAtomicRMWOp>(
          [](auto access) { return access.getIndicesMutable(); })
      .Default(std::nullopt);
}

/// Emits an error unless all users of `memref` remain valid when its type
/// changes.
static LogicalResult checkRetypable(Value memref) {
  for (Operation *user : memref.getUsers()) {
    auto dim = dyn_cast<memref::DimOp>(user);
    std::optional<int64_t> index = dim ? dim.getConstantIndex() : std::nullopt;
    auto rank = uint64_t(cast<MemRefType>(memref.getType()).getRank());
    if (!getMutableSubscripts(user) && !(index && uint64_t(*index) < rank))
      return user->emitOpError(
          "is not supported as a user of a kernel's memref argument "
          "or attribution on Vulkan");
  }
  return success();
}

static LogicalResult allocateAttributions(gpu::GPUFuncOp kernel) {
  Block &entry = kernel.getBody().front();
  auto b = Builder::atBlockBegin(kernel.getLoc(), &entry);
  unsigned firstIndex = kernel.getFirstWorkgroupAttributionIndex();
  for (BlockArgument attribution :
       entry.getArguments().drop_front(firstIndex)) {
    if (failed(checkRetypable(attribution)))
      return failure();
    bool isWorkgroup =
        attribution.getArgNumber() < kernel.getFirstPrivateAttributionIndex();
    MemRefType type =
        MemRefType::Builder(cast<MemRefType>(attribution.getType()))
            .setMemorySpace(b.getI64IntegerAttr(isWorkgroup ? kWorkgroupSpace
                                                            : kFunctionSpace));
    attribution.replaceAllUsesWith(
        isWorkgroup ? memref::AllocOp::create(b, type).getResult()
                    : memref::AllocaOp::create(b, type).getResult());
  }
  entry.eraseArguments(firstIndex, entry.getNumArguments() - firstIndex);
  kernel->removeAttr(gpu::GPUFuncOp::getNumWorkgroupAttributionsAttrName());
  kernel.removeWorkgroupAttribAttrsAttr();
  kernel.removePrivateAttribAttrsAttr();
  return success();
}

/// Returns true if `argument` must be passed as a flat buffer. SPIR-V supports
/// only arrays of a fixed, positive size and one-dimensional runtime arrays.
static bool needsFlattening(Value argument) {
  auto type = dyn_cast<MemRefType>(argument.getType());
  return type && (!type.getLayout().isIdentity() ||
                  (type.hasStaticShape()
                       ? type.getNumElements() == 0
                       : type.getRank() > 1 ||
                             llvm::any_of(argument.getUsers(),
                                          llvm::IsaPred<memref::DimOp>)));
}

static Value buildMultiplyAdd(Builder &b, Value left, Value right,
                              Value addend) {
  return b.createOrFold<arith::AddIOp>(
      addend, b.createOrFold<arith::MulIOp>(left, right));
}

/// Builds the number of elements from the start of the underlying buffer to the
/// end of the memref that `metadata` describes.
static Value buildExtent(Builder &b,
                         memref::ExtractStridedMetadataOp metadata) {
  Value zero = buildIndex(b, 0);
  Value one = buildIndex(b, 1);
  Value end = arith::AddIOp::create(b, metadata.getOffset(), one);
  Value minSize = one;
  for (auto [size, stride] :
       llvm::zip_equal(metadata.getSizes(), metadata.getStrides())) {
    Value nonNegativeStride = arith::MaxSIOp::create(b, stride, zero);
    end = buildMultiplyAdd(b, arith::SubIOp::create(b, size, one),
                           nonNegativeStride, end);
    minSize = arith::MinSIOp::create(b, minSize, size);
  }
  return arith::MulIOp::create(b, end, minSize);
}

/// Passes `argument` as a flat buffer, and its dynamic offset, sizes and
/// strides as additional kernel arguments.
static LogicalResult
flattenMemRefArgument(gpu::GPUFuncOp kernel, BlockArgument argument,
                      ArrayRef<gpu::LaunchFuncOp> launches) {
  auto type = cast<MemRefType>(argument.getType());
  if (!type.isStrided())
    return kernel.emitOpError(
               "has a memref argument with a non-strided layout, "
               "which is not supported on Vulkan: ")
           << type;
  if (failed(checkRetypable(argument)))
    return failure();
  auto flatType = MemRefType::get({ShapedType::kDynamic}, type.getElementType(),
                                  AffineMap(), type.getMemorySpace());
  // `layout` lists the offset, sizes and strides, in the order of the results
  // of memref.extract_strided_metadata.
  auto [staticStrides, staticOffset] = type.getStridesAndOffset();
  bool hasIdentityLayout = type.getLayout().isIdentity();
  SmallVector<int64_t> layout = {staticOffset};
  llvm::append_range(layout, type.getShape());
  if (!hasIdentityLayout)
    layout.append(staticStrides);

  auto b = Builder::atBlockBegin(kernel.getLoc(), argument.getOwner());
  auto layoutValues =
      llvm::map_to_vector(layout, [&](int64_t staticValue) -> Value {
        return ShapedType::isStatic(staticValue)
                   ? buildIndex(b, staticValue)
                   : argument.getOwner()->addArgument(b.getIndexType(),
                                                      b.getLoc());
      });
  ArrayRef<Value> sizes = ArrayRef(layoutValues).slice(1, type.getRank());
  for (Operation *user : llvm::to_vector(argument.getUsers())) {
    b.setInsertionPoint(user);
    std::optional<MutableOperandRange> subscripts = getMutableSubscripts(user);
    if (!subscripts) {
      auto dim = cast<memref::DimOp>(user);
      dim.replaceAllUsesWith(sizes[*dim.getConstantIndex()]);
      dim.erase();
      continue;
    }
    Value linearIndex = layoutValues.front();
    for (auto [subscript, factor] :
         llvm::zip_equal(OperandRange(*subscripts),
                         ArrayRef(layoutValues).take_back(sizes.size())))
      linearIndex = hasIdentityLayout
                        ? buildMultiplyAdd(b, factor, linearIndex, subscript)
                        : buildMultiplyAdd(b, subscript, factor, linearIndex);
    subscripts->assign(linearIndex);
  }
  argument.setType(flatType);

  for (gpu::LaunchFuncOp launch : launches) {
    b.setInsertionPoint(launch);
    Value memref = launch.getKernelOperand(argument.getArgNumber());
    auto metadata = memref::ExtractStridedMetadataOp::create(b, memref);
    for (auto [staticValue, dynamicValue] :
         llvm::zip(layout, metadata.getResults().drop_front()))
      if (ShapedType::isDynamic(staticValue))
        launch.getKernelOperandsMutable().append(dynamicValue);
    launch.getKernelOperandsMutable()[argument.getArgNumber()].set(
        memref::ReinterpretCastOp::create(
            b, flatType, memref, b.getIndexAttr(0),
            ArrayRef<OpFoldResult>{buildExtent(b, metadata)},
            ArrayRef<OpFoldResult>{b.getIndexAttr(1)}));
  }
  return success();
}

/// Passes the i1 `argument` as an i32, because a storage buffer cannot contain
/// a boolean.
static void widenBooleanArgument(BlockArgument argument,
                                 ArrayRef<gpu::LaunchFuncOp> launches) {
  auto b = Builder::atBlockBegin(argument.getLoc(), argument.getOwner());
  argument.setType(b.getI32Type());
  Value boolean = convertFromStorageType(b, argument, b.getI1Type());
  argument.replaceAllUsesExcept(boolean, boolean.getDefiningOp());
  for (gpu::LaunchFuncOp launch : launches) {
    b.setInsertionPoint(launch);
    OpOperand &operand =
        launch.getKernelOperandsMutable()[argument.getArgNumber()];
    operand.set(convertToStorageType(b, operand.get()));
  }
}

static LogicalResult prepareKernel(gpu::GPUFuncOp kernel, ModuleOp module) {
  if (std::optional<Dim3> size = getStaticBlockSize(kernel, module))
    kernel->setAttr(
        spirv::getEntryPointABIAttrName(),
        spirv::getEntryPointABIAttr(kernel.getContext(),
                                    llvm::to_vector_of<int32_t>(*size)));
  if (!spirv::lookupEntryPointABI(kernel))
    return kernel.emitOpError(
        "requires a single constant block size on Vulkan");
  if (failed(allocateAttributions(kernel)))
    return failure();

  SmallVector<gpu::LaunchFuncOp> launches = findLaunches(kernel, module);
  Block &entry = kernel.getBody().front();
  unsigned originalArgumentCount = entry.getNumArguments();
  for (unsigned index : llvm::seq(originalArgumentCount)) {
    BlockArgument argument = entry.getArgument(index);
    if (argument.getType().isInteger(1))
      widenBooleanArgument(argument, launches);
    if (needsFlattening(argument) &&
        failed(flattenMemRefArgument(kernel, argument, launches)))
      return failure();
  }
  if (originalArgumentCount != entry.getNumArguments())
    kernel.removeArgAttrsAttr();
  kernel.setFunctionType(
      FunctionType::get(kernel.getContext(), entry.getArgumentTypes(), {}));
  return success();
}

/// Returns true if `function` must be inlined. A function in Vulkan SPIR-V has
/// at most one result and cannot take a buffer, and the upstream patterns can
/// look up the block size only in a kernel.
static bool requiresInlining(FunctionOpInterface function) {
  return function.getNumResults() > 1 ||
         findOp(function.getOperation(),
                [](Operation *op) {
                  return isa<gpu::GPUDialect, memref::MemRefDialect>(
                      op->getDialect());
                }) ||
         llvm::any_of(function.getArgumentTypes(),
                      llvm::IsaPred<BaseMemRefType>);
}

namespace {

struct VulkanAbi : impl::VulkanAbiBase<VulkanAbi> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    SmallVector<spirv::Capability> enabledCapabilities = {
        spirv::Capability::Shader};
    for (const std::string &name : capabilities) {
      std::optional<spirv::Capability> capability =
          spirv::symbolizeCapability(name);
      if (!capability)
        return emitError(UnknownLoc::get(context), "unknown SPIR-V capability ")
               << name;
      enabledCapabilities.push_back(*capability);
    }
    using enum spirv::Extension;
    auto triple =
        spirv::VerCapExtAttr::get(spirv::Version::V_1_3, enabledCapabilities,
                                  {SPV_KHR_storage_buffer_storage_class,
                                   SPV_KHR_8bit_storage, SPV_KHR_16bit_storage},
                                  context);
    spirv::ResourceLimitsAttr defaults =
        spirv::getDefaultResourceLimits(context);
    auto limits = spirv::ResourceLimitsAttr::get(
        context, defaults.getMaxComputeSharedMemorySize(),
        defaults.getMaxComputeWorkgroupInvocations(),
        defaults.getMaxComputeWorkgroupSize(), int(subgroupSize), std::nullopt,
        std::nullopt, ArrayAttr(), ArrayAttr());
    environment = spirv::TargetEnvAttr::get(triple, limits);
    return success();
  }

  void runOnOperation() override {
    for (auto source : getOperation().getOps<gpu::GPUModuleOp>()) {
      if (findConvertedSpirvModule(source))
        continue;
      if (!source->hasAttr(spirv::getTargetEnvAttrName()))
        source->setAttr(spirv::getTargetEnvAttrName(), environment);
      inlineDeviceFunctions(source, requiresInlining);
      for (auto function : source.getOps<gpu::GPUFuncOp>())
        if (function.isKernel() &&
            failed(prepareKernel(function, getOperation())))
          return signalPassFailure();
    }
  }

  spirv::TargetEnvAttr environment;
};

} // namespace
} // namespace redcheck::lowering
