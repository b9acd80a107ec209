#include "lowering/passes/DependenceAnalysis.h"
#include "lowering/passes/IRUtils.h"
#include "lowering/passes/Launches.h"
#include "lowering/passes/Passes.h"
#include "lowering/passes/ReductionChain.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

namespace redcheck::lowering {

#define GEN_PASS_DEF_PARALLELIZE
#include "lowering/passes/Passes.h.inc"

static bool containsReduction(scf::ForOp loop) {
  return loop.getNumResults() || findOp(loop.getBody(), [](Operation *op) {
           return isa<scf::ParallelOp>(op) && op->getNumResults();
         });
}

static void tryParallelizeLoop(scf::ForOp loop,
                               const DependenceAnalysis &analysis) {
  auto emitSkipRemark = [&] {
    return emitRemark(loop.getLoc(), "not parallelized: ");
  };
  if (!loop.getInductionVar().getType().isIndex() || loop.getUnsignedCmp()) {
    emitSkipRemark() << "scf.parallel requires a signed induction variable "
                        "of type index";
    return;
  }
  if (getConstantIntValue(loop.getStep()).value_or(1) <= 0) {
    emitSkipRemark() << "the loop step is not positive";
    return;
  }
  std::optional<SmallVector<ReductionChain>> chains =
      matchReductionChains(loop);
  if (!chains) {
    emitSkipRemark() << "an iter_arg is not a reduction";
    return;
  }
  if (Operation *conflictingOp =
          analysis.findConflictingOp(loop.getBody()->getArgument(0), loop)) {
    emitSkipRemark() << conflictingOp->getName()
                     << " may cause a loop-carried dependence";
    return;
  }
  convertToScfParallel(loop, *chains);
}

namespace {

struct Parallelize : impl::ParallelizeBase<Parallelize> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    createLowerAffinePass()->getDependentDialects(registry);
  }

  void runOnOperation() override {
    Operation *root = getOperation();
    // Lower affine ops first, because the induction variable of an scf loop is
    // not a valid affine subscript.
    if (findOp(root, llvm::IsaPred<affine::AffineForOp>)) {
      OpPassManager lowerAffine(root->getName());
      lowerAffine.addPass(createLowerAffinePass());
      if (failed(runPipeline(lowerAffine, root)))
        return signalPassFailure();
    }
    DependenceAnalysis analysis(root, disjointArgs);
    SequentialScopes sequentialScopes(root);
    root->walk([&](scf::ForOp loop) {
      Operation *ancestor = loop;
      while (ancestor && !sequentialScopes.isScopeRoot(ancestor))
        ancestor = ancestor->getParentOp();
      if (!ancestor && containsReduction(loop))
        tryParallelizeLoop(loop, analysis);
    });
  }
};

} // namespace
} // namespace redcheck::lowering
