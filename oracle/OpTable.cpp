#include "oracle/OpTable.h"

#include "machine/FloatOps.h"
#include "machine/MathOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace redcheck::oracle {

const OpTable &OpTable::get() {
  static const OpTable table = [] {
    OpTable result;
    for (auto *addDialectOps :
         {addAffineOps, addArithOps, addControlFlowOps, addGpuOps,
          addGpuCollectiveOps, addIndexOps, addMathOps, addMemRefOps,
          addMemRefViewOps, addScfOps, addSpirvArithmeticOps, addSpirvGroupOps,
          addSpirvMemoryOps, addVectorOps, addVectorMemoryOps})
      addDialectOps(result);
    return result;
  }();
  return table;
}

const OpTable::Rule *OpTable::findRule(Operation *op) const {
  auto it = rules.find(op->getName().getStringRef());
  return it == rules.end() ? nullptr : &it->second;
}

static arith::FastMathFlags getFastMathFlags(Operation *op) {
  auto fastMathOp = dyn_cast<arith::ArithFastMathInterface>(op);
  arith::FastMathFlagsAttr flags =
      fastMathOp ? fastMathOp.getFastMathFlagsAttr() : nullptr;
  return flags ? flags.getValue() : arith::FastMathFlags::none;
}

static machine::Flags getStepFlags(const Translator &translator,
                                   Operation *op) {
  machine::Flags flags = 0;
  if (auto overflowOp = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    flags |= (overflowOp.hasNoSignedWrap() ? machine::kNoSignedWrap : 0) |
             (overflowOp.hasNoUnsignedWrap() ? machine::kNoUnsignedWrap : 0);
  if (op->getInherentAttr("isExact").value_or(nullptr))
    flags |= machine::kExact;
  if (translator.isInCombiner ||
      bitEnumContainsAny(getFastMathFlags(op),
                         arith::FastMathFlags::reassoc |
                             arith::FastMathFlags::contract))
    flags |= machine::kReorderable;
  return flags;
}

static uint8_t getFastMathAssumptions(Operation *op) {
  using enum arith::FastMathFlags;
  auto hasAnyFlag = [flags = getFastMathFlags(op)](arith::FastMathFlags mask) {
    return bitEnumContainsAny(flags, mask);
  };
  bool isMath = op->getName().getDialectNamespace() == "math";
  bool allowsApproximation =
      (isMath && hasAnyFlag(afn | reassoc | nsz)) ||
      (isa<arith::DivFOp>(op) && hasAnyFlag(afn | reassoc | nsz | arcp));
  return (hasAnyFlag(nnan) ? machine::kAssumeNoNaN : 0) |
         (hasAnyFlag(ninf) ? machine::kAssumeNoInfinity : 0) |
         (hasAnyFlag(nsz) ? machine::kIgnoreZeroSign : 0) |
         (hasAnyFlag(reassoc) ? machine::kAllowRewrites : 0) |
         (allowsApproximation ? machine::kAllowApproximation : 0);
}

void translateStep(Translator &translator, Operation *op, Op step) {
  if (auto roundingOp = dyn_cast<arith::ArithRoundingModeInterface>(op);
      roundingOp && roundingOp.getRoundingModeAttr() &&
      roundingOp.getRoundingModeAttr().getValue() !=
          arith::RoundingMode::to_nearest_even)
    translator.throwUnsupported(
        "rounding modes other than to_nearest_even are not supported");
  step.flags |= getStepFlags(translator, op);
  Value result = op->getResult(0);
  translator.emitElementwise(result, step, op->getOperands());
  uint8_t assumptions = getFastMathAssumptions(op);
  if (!assumptions)
    return;
  for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults()))
    if (ScalarType type = translator.getScalarType(value); isFloat(type))
      for (size_t lane : llvm::seq(translator.countRegisters(value.getType())))
        translator.emitTo(translator.getReg(result) + lane,
                          {machine::applyFastMath, type, assumptions},
                          translator.getReg(value) + lane);
}

void OpTable::addStep(StringRef name, machine::Step *run, machine::Flags flags,
                      uint8_t aux) {
  add(name, [=](Translator &translator, Operation *op) {
    translateStep(
        translator, op,
        {run, translator.getScalarType(op->getOperand(0)), aux, flags});
  });
}

void OpTable::addConversion(StringRef name, machine::Step *run,
                            machine::Flags flags) {
  add(name, [=](Translator &translator, Operation *op) {
    Value source = op->getOperand(0);
    Value result = op->getResult(0);
    if (isa<BaseMemRefType>(source.getType()) ||
        translator.countRegisters(source.getType()) !=
            translator.countRegisters(result.getType()))
      translator.throwUnsupported(
          "only elementwise conversions of scalars and vectors are supported");
    translateStep(translator, op,
                  machine::convert(run, translator.getScalarType(source),
                                   translator.getScalarType(result), flags));
  });
}

void OpTable::addFunction(StringRef name, StringRef function) {
  add(name, [function = function.str()](Translator &translator, Operation *op) {
    translateStep(translator, op,
                  machine::getMathFunction(
                      function, translator.getScalarType(op->getResult(0))));
  });
}

void OpTable::addIgnored(StringRef name) {
  add(name, [](Translator &, Operation *) {});
}

void OpTable::addIdentity(StringRef name) {
  add(name, [](Translator &translator, Operation *op) {
    translator.defineAlias(op->getResult(0),
                           translator.getReg(op->getOperand(0)));
  });
}

} // namespace redcheck::oracle
