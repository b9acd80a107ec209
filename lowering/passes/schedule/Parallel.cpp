#include "lowering/passes/ReductionChain.h"
#include "lowering/passes/schedule/LoopTransforms.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

namespace redcheck::lowering::schedule {

/// Returns the `affine.parallel` reduction kind for `chain`, if there is one.
/// The verifier accepts only the kinds listed here for signless types.
static std::optional<arith::AtomicRMWKind>
getAffineReductionKind(const ReductionChain &chain) {
  StringRef name = StringRef(chain.kind->op).split('.').second;
  if (chain.iterArg.getType().isIndex() ||
      !llvm::is_contained<StringRef>({"addi", "muli", "andi", "ori", "addf",
                                      "mulf", "minimumf", "maximumf"},
                                     name))
    return std::nullopt;
  return arith::symbolizeAtomicRMWKind(name);
}

static void convertToAffineParallel(Loop loop,
                                    ArrayRef<ReductionChain> chains) {
  Builder b(loop.getLoc(), loop);
  SmallVector<arith::AtomicRMWKind> kinds;
  for (const ReductionChain &chain : chains) {
    kinds.push_back(*getAffineReductionKind(chain));
    chain.isolateContribution(b);
  }
  auto parallel = affine::AffineParallelOp::create(
      b, loop.getResultTypes(), kinds,
      ArrayRef<AffineMap>{loop.getLowerBoundMap()},
      loop.getLowerBoundOperands(),
      ArrayRef<AffineMap>{loop.getUpperBoundMap()},
      loop.getUpperBoundOperands(), ArrayRef<int64_t>{loop.getStepAsInt()});
  loop.getBody()->eraseArguments(1, chains.size());
  parallel.getRegion().takeBody(loop.getRegion());
  for (auto [chain, init, reduced, result] : llvm::zip_equal(
           chains, loop.getInits(), parallel.getResults(), loop.getResults()))
    result.replaceAllUsesWith(buildCombine(b, *chain.kind, init, reduced));
  loop.erase();
}

/// Converts `loop` to an `scf.parallel`. The affine ops in its body are
/// lowered, because they cannot use the induction variable of an scf loop.
static LogicalResult lowerToScfParallel(Loop loop,
                                        ArrayRef<ReductionChain> chains) {
  Builder b(loop.getLoc(), loop);
  Value lower = lowerAffineLowerBound(loop, b);
  Value upper = lowerAffineUpperBound(loop, b);
  auto lowered = scf::ForOp::create(
      b, lower, upper, buildIndex(b, loop.getStepAsInt()), loop.getInits());
  lowered.getRegion().takeBody(loop.getRegion());
  loop.replaceAllUsesWith(lowered);
  loop.erase();
  scf::ParallelOp parallel = convertToScfParallel(lowered, chains);

  RewritePatternSet patterns(b.getContext());
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  ConversionTarget target(*b.getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *op) {
    return !isa_and_nonnull<affine::AffineDialect>(op->getDialect()) ||
           isa<affine::AffineDelinearizeIndexOp,
               affine::AffineLinearizeIndexOp>(op);
  });
  return applyPartialConversion(parallel, target, std::move(patterns));
}

LogicalResult parallelizeLoop(Loop loop) {
  if (!loop->hasAttr(kIndependentAttrName))
    return emitLoopError(loop)
           << "cannot be parallelized: it may have a loop-carried "
              "memory dependence";
  std::optional<SmallVector<ReductionChain>> chains =
      matchReductionChains(loop);
  if (!chains)
    return emitLoopError(loop)
           << "cannot be parallelized: an iter_arg is not a reduction";
  if (!llvm::all_of(*chains, [](const ReductionChain &chain) {
        return getAffineReductionKind(chain).has_value();
      }))
    return lowerToScfParallel(loop, *chains);
  convertToAffineParallel(loop, *chains);
  return success();
}

} // namespace redcheck::lowering::schedule
