#include "lowering/passes/Accesses.h"
#include "lowering/passes/IRUtils.h"
#include "lowering/passes/Passes.h"
#include "lowering/passes/SpirvWorkarounds.h"

#include "mlir/Dialect/SPIRV/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace redcheck::lowering {

#define GEN_PASS_DEF_FINALIZESPIRV
#include "lowering/passes/Passes.h.inc"

static bool is64BitAtomic(Operation *op) {
  return op->getName().stripDialect().starts_with("Atomic") &&
         op->getNumResults() && op->getResult(0).getType().isInteger(64);
}

namespace {

struct FinalizeSpirv : impl::FinalizeSpirvBase<FinalizeSpirv> {
  void runOnOperation() override {
    spirv::ModuleOp module = getOperation();
    if (module.getVceTripleAttr())
      return markAllAnalysesPreserved();
    OpPassManager upstreamPasses(spirv::ModuleOp::getOperationName());
    upstreamPasses.addPass(spirv::createSPIRVLowerABIAttributesPass());
    upstreamPasses.addPass(spirv::createSPIRVUpdateVCEPass());
    if (failed(runPipeline(upstreamPasses, module)))
      return signalPassFailure();
    if (findOp(module.getOperation(), is64BitAtomic))
      declareSpirvFeature(module, spirv::Capability::Int64Atomics);
  }
};

} // namespace
} // namespace redcheck::lowering
