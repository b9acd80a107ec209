#include "lowering/passes/PortableArith.h"

#include "lowering/passes/Passes.h"
#include "lowering/passes/PortableLoops.h"
#include "lowering/passes/Reductions.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace redcheck::lowering {

#define GEN_PASS_DEF_PORTABLEARITH
#include "lowering/passes/Passes.h.inc"

/// Replaces each scalar or vector op in `root` for which `rewrite` returns a
/// value.
static void rewriteOps(Operation *root,
                       Value (*rewrite)(Builder &, Operation *)) {
  root->walk([&](Operation *op) {
    if (op->getNumResults() != 1 || op->getNumOperands() == 0 ||
        !(op->getResult(0).getType().isIntOrIndexOrFloat() ||
          isa<VectorType>(op->getResult(0).getType())))
      return;
    Builder b(op->getLoc(), op);
    if (Value replacement = rewrite(b, op)) {
      op->getResult(0).replaceAllUsesWith(replacement);
      op->erase();
    }
  });
}

/// Returns `elementType`, or a vector of it with the shape of `shapeSource` if
/// that is a vector.
static Type getTypeWithShape(Value shapeSource, Type elementType) {
  auto vector = dyn_cast<VectorType>(shapeSource.getType());
  return vector ? vector.clone(elementType) : elementType;
}

/// Returns the element type of `value`, or null if that type cannot represent
/// infinity.
static FloatType getFloatTypeWithInfinity(Value value) {
  auto type = cast<FloatType>(getElementTypeOrSelf(value));
  return APFloat::semanticsHasInf(type.getFloatSemantics()) ? type : nullptr;
}

static Value expandFloatClassTest(Builder &b, Operation *op) {
  using enum arith::CmpFPredicate;
  FloatType type = getFloatTypeWithInfinity(op->getOperand(0));
  if (!type)
    return nullptr;
  Value magnitude = math::AbsFOp::create(b, op->getOperand(0));
  auto buildCompare = [&](arith::CmpFPredicate predicate,
                          const APFloat &bound) -> Value {
    return arith::CmpFOp::create(
        b, predicate, magnitude,
        createScalarOrSplatConstant(b, b.getLoc(), magnitude.getType(), bound));
  };
  APFloat infinity = APFloat::getInf(type.getFloatSemantics());
  if (isa<math::IsInfOp>(op))
    return buildCompare(OEQ, infinity);
  Value isFinite = buildCompare(OLT, infinity);
  return arith::AndIOp::create(
      b, isFinite,
      buildCompare(OGE,
                   APFloat::getSmallestNormalized(type.getFloatSemantics())));
}

/// Rewrites an op on i1 values to operate on i32. SPIR-V has logical ops on
/// booleans, but no arithmetic or conversions.
static Value widenBooleanOp(Builder &b, Operation *op) {
  using namespace arith;
  auto isBoolean = [](Type type) {
    return getElementTypeOrSelf(type).isInteger(1);
  };
  auto compare = dyn_cast<CmpIOp>(op);
  bool needsTruncation = !compare && isBoolean(op->getResult(0).getType());
  if (!isa<ArithDialect>(op->getDialect()) ||
      isa<AndIOp, OrIOp, XOrIOp, SelectOp, ExtSIOp, ExtUIOp, TruncIOp, CmpFOp>(
          op) ||
      (!needsTruncation && !isBoolean(op->getOperand(0).getType())))
    return nullptr;
  bool isSigned =
      isa<DivSIOp, RemSIOp, CeilDivSIOp, FloorDivSIOp, ShRSIOp, MinSIOp,
          MaxSIOp, SIToFPOp, IndexCastOp>(op) ||
      (compare && stringifyEnum(compare.getPredicate()).starts_with("s"));
  Type wideType = getTypeWithShape(op->getResult(0), b.getI32Type());
  IRMapping widened;
  for (Value operand : op->getOperands())
    if (isBoolean(operand.getType()))
      widened.map(operand, isSigned
                               ? b.createOrFold<ExtSIOp>(wideType, operand)
                               : b.createOrFold<ExtUIOp>(wideType, operand));
  Value result = b.clone(*op, widened)->getResult(0);
  if (!needsTruncation)
    return result;
  result.setType(wideType);
  return TruncIOp::create(b, op->getResult(0).getType(), result);
}

static Value rewriteCommonOp(Builder &b, Operation *op) {
  // The upstream patterns for these two ops overflow near the limits of the
  // integer range.
  if (isa<index::CeilDivSOp>(op))
    return arith::CeilDivSIOp::create(b, op->getOperand(0), op->getOperand(1));
  if (isa<index::FloorDivSOp>(op))
    return arith::FloorDivSIOp::create(b, op->getOperand(0), op->getOperand(1));
  // The NVPTX backend inverts the result of a conversion to i1.
  if (isa<arith::FPToSIOp, arith::FPToUIOp>(op))
    return widenBooleanOp(b, op);
  if (isa<math::IsInfOp, math::IsNormalOp>(op))
    return expandFloatClassTest(b, op);
  if (isa<math::AbsIOp>(op)) {
    Value value = op->getOperand(0);
    Value zero = arith::ConstantOp::create(b, b.getZeroAttr(value.getType()));
    return arith::MaxSIOp::create(b, value,
                                  arith::SubIOp::create(b, zero, value));
  }
  return nullptr;
}

/// Expands a floating-point minimum or maximum into integer comparisons of the
/// bit patterns, which are exact on every target. The upstream patterns do not
/// order signed zeros, and a driver may assume that no value is NaN.
static Value expandFloatMinMax(Builder &b, Operation *op) {
  Value result = op->getResult(0);
  FloatType type = getFloatTypeWithInfinity(result);
  if (!type)
    return nullptr;
  unsigned width = type.getWidth();
  Type bitsType = getTypeWithShape(result, b.getIntegerType(width));
  auto buildConstant = [&](const APInt &bits) -> Value {
    return createScalarOrSplatConstant(b, b.getLoc(), bitsType, bits);
  };
  Value magnitudeMask = buildConstant(APInt::getSignedMaxValue(width));
  Value infinity =
      buildConstant(APFloat::getInf(type.getFloatSemantics()).bitcastToAPInt());
  Value signShift = buildConstant(APInt(width, width - 1));
  struct Operand {
    Value bits;
    Value isNaN;
    /// A signed integer with the same ordering as the floating-point value.
    Value key;
  };
  auto decomposeOperand = [&](Value value) {
    Value bits = arith::BitcastOp::create(b, bitsType, value);
    Value isNaN = arith::CmpIOp::create(
        b, arith::CmpIPredicate::ugt,
        arith::AndIOp::create(b, bits, magnitudeMask), infinity);
    Value flipMask = arith::AndIOp::create(
        b, arith::ShRSIOp::create(b, bits, signShift), magnitudeMask);
    return Operand{bits, isNaN, arith::XOrIOp::create(b, bits, flipMask)};
  };
  Operand left = decomposeOperand(op->getOperand(0));
  Operand right = decomposeOperand(op->getOperand(1));
  bool isMax = isa<arith::MaximumFOp, arith::MaxNumFOp>(op);
  bool ignoresNaN = isa<arith::MinNumFOp, arith::MaxNumFOp>(op);
  Value selectsLeft = arith::CmpIOp::create(
      b, isMax ? arith::CmpIPredicate::sgt : arith::CmpIPredicate::slt,
      left.key, right.key);
  Value bits = arith::SelectOp::create(b, selectsLeft, left.bits, right.bits);
  bits = arith::SelectOp::create(b, left.isNaN,
                                 ignoresNaN ? right.bits : left.bits, bits);
  bits = arith::SelectOp::create(b, right.isNaN,
                                 ignoresNaN ? left.bits : right.bits, bits);
  return arith::BitcastOp::create(b, result.getType(), bits);
}

static Value rewriteSpirvOp(Builder &b, Operation *op) {
  if (isa<arith::MinimumFOp, arith::MaximumFOp, arith::MinNumFOp,
          arith::MaxNumFOp>(op))
    return expandFloatMinMax(b, op);
  // The upstream pattern for arith.remsi produces a positive remainder for the
  // minimum signed integer. The pattern for index.rems emits SRem, which is
  // undefined for negative operands in Vulkan.
  if (isa<arith::RemSIOp, index::RemSOp>(op)) {
    Value dividend = op->getOperand(0);
    Value divisor = op->getOperand(1);
    Value quotient = arith::DivSIOp::create(b, dividend, divisor);
    return arith::SubIOp::create(b, dividend,
                                 arith::MulIOp::create(b, quotient, divisor));
  }
  return nullptr;
}

void makeArithPortable(Operation *root) {
  root->walk(makeLoopPortable);
  rewriteOps(root, rewriteCommonOp);
}

void makeArithPortableToSpirv(Operation *root) {
  for (auto *rewrite : {rewriteCommonOp, widenBooleanOp, rewriteSpirvOp})
    rewriteOps(root, rewrite);
}

namespace {

struct PortableArith : impl::PortableArithBase<PortableArith> {
  void runOnOperation() override { makeArithPortable(getOperation()); }
};

} // namespace
} // namespace redcheck::lowering
