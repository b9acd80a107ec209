#include "lowering/passes/Speculation.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace redcheck::lowering {

bool isKnownNonEmptyLoop(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  auto forOp = dyn_cast<scf::ForOp>(op);
  if (!loop || (forOp && forOp.getUnsignedCmp()))
    return false;
  auto lower = loop.getLoopLowerBounds();
  auto upper = loop.getLoopUpperBounds();
  return lower && upper &&
         llvm::all_of_zip(
             *lower, *upper,
             [](OpFoldResult lowerBound, OpFoldResult upperBound) {
               return getConstantIntValue(lowerBound).value_or(INT64_MAX) <
                      getConstantIntValue(upperBound).value_or(INT64_MIN);
             });
}

/// Returns true if any divisor in `map` satisfies `predicate`. A non-constant
/// divisor is passed as null.
static bool
anyDivisorSatisfies(AffineMap map,
                    function_ref<bool(AffineConstantExpr)> predicate) {
  using enum AffineExprKind;
  bool isSatisfied = false;
  for (AffineExpr result : map.getResults())
    result.walk([&](AffineExpr expr) {
      if (llvm::is_contained({Mod, FloorDiv, CeilDiv}, expr.getKind()))
        isSatisfied |= predicate(dyn_cast<AffineConstantExpr>(
            cast<AffineBinaryOpExpr>(expr).getRHS()));
    });
  return isSatisfied;
}

bool hasNonPositiveDivisor(AffineMap map) {
  return anyDivisorSatisfies(map, [](AffineConstantExpr divisor) {
    return divisor && divisor.getValue() <= 0;
  });
}

bool hasNonPositiveDivisor(affine::AffineForOp loop) {
  return hasNonPositiveDivisor(loop.getLowerBoundMap()) ||
         hasNonPositiveDivisor(loop.getUpperBoundMap());
}

bool isDefinedForAllOperands(AffineMap map) {
  return !anyDivisorSatisfies(map, [](AffineConstantExpr divisor) {
    return !divisor || divisor.getValue() <= 0;
  });
}

/// Returns true if the results of `op` are defined whenever its operands are.
static bool preservesDefinedness(Operation *op) {
  using namespace arith;
  return TypeSwitch<Operation *, bool>(op)
      .Case<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
          [](auto typedOp) {
            return isDefinedForAllOperands(typedOp.getMap());
          })
      .Case<AddIOp, SubIOp, MulIOp, TruncIOp>([](auto typedOp) {
        return typedOp.getOverflowFlags() == IntegerOverflowFlags::none;
      })
      .Case<DivSIOp, DivUIOp, RemSIOp, RemUIOp, CeilDivSIOp, CeilDivUIOp,
            FloorDivSIOp>([](auto typedOp) {
        return !typedOp->getAttr("isExact") &&
               getConstantIntValue(typedOp.getRhs()).value_or(0) > 0;
      })
      .Default(llvm::IsaPred<ConstantOp, IndexCastOp, IndexCastUIOp, ExtSIOp,
                             ExtUIOp, MinSIOp, MaxSIOp, MinUIOp, MaxUIOp,
                             AndIOp, OrIOp, XOrIOp, CmpIOp, SelectOp>);
}

bool hasDefinedBounds(affine::AffineForOp loop) {
  SetVector<Value> values(llvm::from_range, loop.getControlOperands());
  for (size_t index = 0; index < values.size(); ++index) {
    Operation *op = values[index].getDefiningOp();
    if (!op || isa<memref::LoadOp, affine::AffineLoadOp, memref::DimOp>(op))
      continue;
    if (!preservesDefinedness(op))
      return false;
    values.insert_range(op->getOperands());
  }
  return isDefinedForAllOperands(loop.getLowerBoundMap()) &&
         isDefinedForAllOperands(loop.getUpperBoundMap());
}

} // namespace redcheck::lowering
