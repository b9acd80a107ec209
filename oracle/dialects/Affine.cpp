#include "machine/Comparisons.h"
#include "machine/ControlOps.h"
#include "machine/IntegerOps.h"
#include "oracle/Combiners.h"
#include "oracle/Loops.h"
#include "oracle/OpTable.h"
#include "oracle/dialects/MemRefAccess.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace redcheck::oracle {

static constexpr ScalarType kIndexType = ScalarType::Index;
static constexpr Op kAffineAdd{machine::addAffine, kIndexType};
static constexpr Op kAffineMul{machine::mulAffine, kIndexType};

static Reg emitPositiveDivisorCheck(Translator &translator, Reg divisor) {
  translator.emitAssert(
      translator.emit(machine::getIntegerComparison("sgt", kIndexType), divisor,
                      translator.getConstant(0)),
      "the divisor is not positive");
  return divisor;
}

static Reg emitAffineExpr(Translator &translator, AffineExpr expr,
                          ValueRange operands, unsigned numDims) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return translator.getConstant(constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return translator.getReg(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return translator.getReg(operands[numDims + symbol.getPosition()]);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Reg lhs = emitAffineExpr(translator, binary.getLHS(), operands, numDims);
  Reg rhs = emitAffineExpr(translator, binary.getRHS(), operands, numDims);
  AffineExprKind kind = expr.getKind();
  if (kind == AffineExprKind::Add || kind == AffineExprKind::Mul)
    return translator.emit(
        kind == AffineExprKind::Add ? kAffineAdd : kAffineMul, lhs, rhs);
  auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  if (!divisor || divisor.getValue() <= 0)
    emitPositiveDivisorCheck(translator, rhs);
  machine::Step *divisionStep = kind == AffineExprKind::Mod ? machine::modInt
                                : kind == AffineExprKind::FloorDiv
                                    ? machine::floorDivInt
                                    : machine::ceilDivInt;
  return translator.emit({divisionStep, kIndexType}, lhs, rhs);
}

static Regs emitAffineMap(Translator &translator, AffineMap map,
                          ValueRange operands) {
  Regs results;
  for (AffineExpr expr : map.getResults())
    results.push_back(
        emitAffineExpr(translator, expr, operands, map.getNumDims()));
  return results;
}

static Reg emitAffineMinMax(Translator &translator, machine::Step *minMaxStep,
                            AffineMap map, ValueRange operands) {
  Regs values = emitAffineMap(translator, map, operands);
  if (values.empty())
    translator.throwUnsupported(
        "affine maps without results are not supported");
  Reg result = values.front();
  for (Reg value : llvm::drop_begin(values))
    result = translator.emit({minMaxStep, kIndexType}, result, value);
  return result;
}

static void translateApply(Translator &translator, affine::AffineApplyOp op) {
  translator.defineAlias(
      op, emitAffineMap(translator, op.getMap(), op.getMapOperands()).front());
}

template <typename OpType, machine::Step *MinMaxStep>
static void translateAffineMinMax(Translator &translator, OpType op) {
  translator.defineAlias(op, emitAffineMinMax(translator, MinMaxStep,
                                              op.getMap(), op.getOperands()));
}

static void translateAffineFor(Translator &translator, affine::AffineForOp op) {
  translateSequentialLoop(
      translator, op,
      {emitAffineMinMax(translator, machine::maxInt, op.getLowerBoundMap(),
                        op.getLowerBoundOperands()),
       emitAffineMinMax(translator, machine::minInt, op.getUpperBoundMap(),
                        op.getUpperBoundOperands()),
       translator.getConstant(op.getStepAsInt())});
}

static void translateAffineIf(Translator &translator, affine::AffineIfOp op) {
  IntegerSet set = op.getIntegerSet();
  Reg isInSet = translator.getConstant(1);
  for (auto [expr, isEquality] :
       llvm::zip_equal(set.getConstraints(), set.getEqFlags())) {
    Reg isSatisfied = translator.emit(
        machine::getIntegerComparison(isEquality ? "eq" : "sge", kIndexType),
        emitAffineExpr(translator, expr, op.getOperands(), set.getNumDims()),
        translator.getConstant(0));
    isInSet = translator.emit({machine::andInt, ScalarType::I1}, isInSet,
                              isSatisfied);
  }
  translateConditional(translator, op, isInSet);
}

static void translateAffineParallel(Translator &translator,
                                    affine::AffineParallelOp op) {
  SmallVector<LoopRange> ranges;
  for (auto [dim, step] : llvm::enumerate(op.getSteps()))
    ranges.push_back(
        {emitAffineMinMax(translator, machine::maxInt, op.getLowerBoundMap(dim),
                          op.getLowerBoundsOperands()),
         emitAffineMinMax(translator, machine::minInt, op.getUpperBoundMap(dim),
                          op.getUpperBoundsOperands()),
         translator.getConstant(step)});

  // The "assign" kind keeps the value of an arbitrary iteration, and has no
  // identity.
  SmallVector<std::optional<NamedCombiner>> combiners;
  for (auto [result, attribute] :
       llvm::zip_equal(op.getResults(), op.getReductions())) {
    auto kind = arith::AtomicRMWKind(cast<IntegerAttr>(attribute).getInt());
    if (isa<ShapedType>(result.getType()))
      translator.throwUnsupported(
          "reductions of non-scalar values are not supported");
    std::optional<NamedCombiner> &combiner = combiners.emplace_back();
    if (kind != arith::AtomicRMWKind::assign)
      combiner = NamedCombiner::lookupKind(translator, stringifyEnum(kind),
                                           translator.getScalarType(result));
    ValueFlags valueFlags =
        kind == arith::AtomicRMWKind::addf ? kUnspecifiedZeroSign : 0;
    translator.emitTo(translator.defineValue(result),
                      {.run = machine::addValueFlags, .aux = valueFlags},
                      combiner ? translator.getConstant(combiner->identity)
                               : translator.createRegisters());
  }
  Reg hasValue = translator.emit({machine::move}, translator.getConstant(0));
  translateParallelLoop(translator, op, ranges, [&](ValueRange yielded) {
    for (auto [result, value, combiner] :
         llvm::zip_equal(op.getResults(), yielded, combiners)) {
      Reg accumulator = translator.getReg(result);
      if (combiner)
        translator.emitTo(accumulator, combiner->op, accumulator,
                          translator.getReg(value));
      else
        translator.emitTo(accumulator, {machine::select}, hasValue,
                          translator.emit({machine::markIndefiniteUnlessEqual},
                                          accumulator,
                                          translator.getReg(value)),
                          translator.getReg(value));
    }
    translator.copy(hasValue, translator.getConstant(1));
  });
}

template <typename OpType>
static void translateAffineLoad(Translator &translator, OpType op) {
  emitLoadElements(
      translator, op.getResult(), op.getMemRef(),
      emitAffineMap(translator, op.getAffineMap(), op.getMapOperands()));
}

template <typename OpType>
static void translateAffineStore(Translator &translator, OpType op) {
  emitStoreElements(
      translator, op.getValueToStore(), op.getMemRef(),
      emitAffineMap(translator, op.getAffineMap(), op.getMapOperands()));
}

/// Returns `value`, marked indefinite unless `coordinate` is in [0, `bound`).
/// `bound` is the outer bound of a basis, or null if there is none. No result
/// depends on that bound, but a pass may rely on it.
static Reg emitIndefiniteIfOutOfBounds(Translator &translator,
                                       OpFoldResult bound, Reg coordinate,
                                       Reg value) {
  if (!bound)
    return value;
  Reg size =
      translator.emit({machine::maxInt, kIndexType}, translator.getReg(bound),
                      translator.getConstant(0));
  return translator.emit(
      {machine::select},
      translator.emit(machine::getIntegerComparison("ult", kIndexType),
                      coordinate, size),
      value,
      translator.emit({.run = machine::addValueFlags, .aux = kIndefinite},
                      value));
}

static void translateDelinearize(Translator &translator,
                                 affine::AffineDelinearizeIndexOp op) {
  SmallVector<OpFoldResult> basis = op.getPaddedBasis();
  Regs coordinates(basis.size(), translator.getReg(op.getLinearIndex()));
  for (size_t dim = basis.size() - 1; dim > 0; --dim) {
    Reg size =
        emitPositiveDivisorCheck(translator, translator.getReg(basis[dim]));
    coordinates[dim - 1] = translator.emit({machine::floorDivInt, kIndexType},
                                           coordinates[dim], size);
    coordinates[dim] =
        translator.emit({machine::modInt, kIndexType}, coordinates[dim], size);
  }
  for (auto [result, coordinate] :
       llvm::zip_equal(op.getResults(), coordinates))
    translator.defineAlias(
        result, emitIndefiniteIfOutOfBounds(translator, basis.front(),
                                            coordinates.front(), coordinate));
}

static void translateLinearize(Translator &translator,
                               affine::AffineLinearizeIndexOp op) {
  Reg linearIndex = translator.getConstant(0);
  for (auto [dim, index, size] :
       llvm::enumerate(op.getMultiIndex(), op.getPaddedBasis())) {
    Reg coordinate = translator.getReg(index);
    if (dim == 0)
      coordinate =
          emitIndefiniteIfOutOfBounds(translator, size, coordinate, coordinate);
    else if (op.getDisjoint())
      coordinate = translator.emit(
          {machine::select},
          translator.emit(machine::getIntegerComparison("ult", kIndexType),
                          coordinate, translator.getReg(size)),
          coordinate, translator.createRegisters());
    linearIndex =
        dim ? translator.emit(kAffineAdd,
                              translator.emit(kAffineMul, linearIndex,
                                              translator.getReg(size)),
                              coordinate)
            : coordinate;
  }
  translator.defineAlias(op, linearIndex);
}

void addAffineOps(OpTable &table) {
  table.add(translateApply);
  table.add(translateAffineMinMax<affine::AffineMinOp, machine::minInt>);
  table.add(translateAffineMinMax<affine::AffineMaxOp, machine::maxInt>);
  table.add(translateAffineFor);
  table.add(translateAffineIf);
  table.add(translateAffineParallel);
  table.add(translateAffineLoad<affine::AffineLoadOp>);
  table.add(translateAffineLoad<affine::AffineVectorLoadOp>);
  table.add(translateAffineStore<affine::AffineStoreOp>);
  table.add(translateAffineStore<affine::AffineVectorStoreOp>);
  table.add(translateDelinearize);
  table.add(translateLinearize);
  table.addIgnored("affine.prefetch");
}

} // namespace redcheck::oracle
