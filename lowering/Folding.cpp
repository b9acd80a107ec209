#include "lowering/Folding.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace redcheck::lowering {
namespace {

struct FoldPass : PassWrapper<FoldPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FoldPass)

  StringRef getArgument() const override { return kFoldPassName; }

  void runOnOperation() override {
    std::ignore =
        applyPatternsGreedily(getOperation(), FrozenRewritePatternSet());
    // The driver orders constants by visitation. Reorder them by first use, so
    // that the result is canonical.
    SetVector<Operation *> constants;
    getOperation().walk([&](Operation *op) {
      for (Value operand : op->getOperands())
        if (matchPattern(operand, m_Constant()))
          constants.insert(operand.getDefiningOp());
    });
    for (Operation *constant : constants)
      constant->moveBefore(constant->getBlock(), constant->getBlock()->begin());
  }
};

} // namespace

void registerFoldPass() { PassRegistration<FoldPass>(); }

bool isCleanupPass(const Pipeline::Pass &pass) {
  return llvm::is_contained<StringRef>(
      {"canonicalize", "composite-fixed-point-pass", "cse",
       "int-range-optimizations", "reconcile-unrealized-casts",
       "remove-dead-values", "sccp", "strip-debuginfo", "symbol-dce",
       "test-constant-fold", "test-single-fold", "transform-preload-library",
       "print-ir", "print-op-stats", "view-op-graph"},
      pass.name);
}

} // namespace redcheck::lowering
