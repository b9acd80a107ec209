#include "lowering/passes/Launches.h"

#include "lowering/passes/Accesses.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace redcheck::lowering {

SmallVector<gpu::LaunchFuncOp> findLaunches(gpu::GPUFuncOp kernel,
                                            Operation *scope) {
  SmallVector<gpu::LaunchFuncOp> launches;
  scope->walk([&](gpu::LaunchFuncOp launch) {
    if (SymbolTable::lookupNearestSymbolFrom(launch, launch.getKernel()) ==
        kernel)
      launches.push_back(launch);
  });
  return launches;
}

static std::optional<Dim3> getConstantDim3(gpu::KernelDim3 sizes) {
  std::optional<int64_t> x = getConstantIntValue(sizes.x);
  std::optional<int64_t> y = getConstantIntValue(sizes.y);
  std::optional<int64_t> z = getConstantIntValue(sizes.z);
  return x && y && z ? std::optional(Dim3{*x, *y, *z}) : std::nullopt;
}

std::optional<Dim3> getStaticBlockSize(Operation *kernel, Operation *scope) {
  if (auto launch = dyn_cast<gpu::LaunchOp>(kernel))
    return getConstantDim3(launch.getBlockSizeOperandValues());
  auto function = cast<gpu::GPUFuncOp>(kernel);
  if (auto knownSize = function.getKnownBlockSize())
    return Dim3{(*knownSize)[0], (*knownSize)[1], (*knownSize)[2]};
  std::optional<Dim3> commonSize;
  for (gpu::LaunchFuncOp launch : findLaunches(function, scope)) {
    std::optional<Dim3> size =
        getConstantDim3(launch.getBlockSizeOperandValues());
    if (!size || (commonSize && commonSize != size))
      return std::nullopt;
    commonSize = size;
  }
  return commonSize;
}

SequentialScopes::SequentialScopes(Operation *root)
    : deviceFunctions(
          collectTransitiveCallees(root, llvm::IsaPred<gpu::LaunchOp>)) {}

bool SequentialScopes::isScopeRoot(Operation *op) const {
  return isa<gpu::LaunchOp, gpu::GPUModuleOp, memref::GenericAtomicRMWOp>(op) ||
         deviceFunctions.contains(op);
}

Operation *findConvertedSpirvModule(gpu::GPUModuleOp source) {
  for (auto nested : source.getOps<spirv::ModuleOp>())
    return nested;
  return dyn_cast_or_null<spirv::ModuleOp>(SymbolTable::lookupSymbolIn(
      source->getParentOp(), ("__spv__" + source.getName()).str()));
}

} // namespace redcheck::lowering
