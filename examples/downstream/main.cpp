#include "redcheck/Main.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace {

/// Replaces each single-iteration `scf.for` with its body.
struct DropSingleTrips : PassWrapper<DropSingleTrips, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DropSingleTrips)

  StringRef getArgument() const override { return "drop-single-trips"; }
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](scf::ForOp loop) {
      (void)loop.promoteIfSingleIteration(rewriter);
    });
  }
};

} // namespace

int main(int argc, char **argv) {
  registerPass([] { return std::make_unique<DropSingleTrips>(); });
  // Insert the project's own dialects here. The upstream dialects are always
  // registered.
  DialectRegistry registry;
  return redcheck::runMain(argc, argv, registry);
}
