#include "harness/targets/JitExecutor.h"

#include "harness/JitModule.h"
#include "harness/Toolchain.h"
#include "oracle/invariants/OpenMpInvariants.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;

namespace redcheck::harness {

llvm::Error JitExecutor::probe(const DeviceOptions &) {
  profile = {.executor = "jit",
             .description = llvm::sys::getHostCPUName().str()};
  return llvm::Error::success();
}

Operation *JitExecutor::findUnconvertedOp(ModuleOp module) const {
  return findOpOutsideDialects(module, {"llvm", "omp"});
}

LoadedModule JitExecutor::load(ModuleOp module, const LoadOptions &options,
                               Toolchain &toolchain) {
  // Such code would crash when it runs.
  if (std::optional<Diagnostic> violation =
          oracle::checkReductionPassing(module))
    return {.failure = std::move(*violation)};
  return {std::make_unique<JitModule>(module, options.suspectPasses,
                                      toolchain.getStatus())};
}

bool JitExecutor::hasHostOpOfDialect(ModuleOp module, StringRef dialect) {
  return module.getOps<gpu::BinaryOp>().empty() &&
         module
             .walk<WalkOrder::PreOrder>([&](Operation *op) {
               if (op->getName().getDialectNamespace() == dialect)
                 return WalkResult::interrupt();
               return isa<gpu::GPUModuleOp, gpu::LaunchOp>(op)
                          ? WalkResult::skip()
                          : WalkResult::advance();
             })
             .wasInterrupted();
}

} // namespace redcheck::harness
