#include "machine/Comparisons.h"
#include "machine/FloatOps.h"
#include "machine/IntegerOps.h"
#include "machine/MathOps.h"
#include "oracle/OpTable.h"

#include <cmath>

namespace redcheck::oracle {

using namespace machine;

/// Registers a float classification op that compares |x| with
/// `getLowerBound(type)` using `lowerPredicate`, and with infinity using
/// `upperPredicate`. Both comparisons must hold.
static void addFloatClassTest(OpTable &table, llvm::StringRef name,
                              std::string_view lowerPredicate,
                              double (*getLowerBound)(ScalarType),
                              std::string_view upperPredicate) {
  table.add(name, [=](Translator &translator, mlir::Operation *op) {
    ScalarType type = translator.getScalarType(op->getOperand(0));
    translator.emitElementwise(
        op->getResult(0), op->getOperands(), [&](const Regs &operands) {
          Reg magnitude = translator.emit({absFloat, type}, operands[0]);
          auto emitComparison = [&](std::string_view predicate, double bound) {
            return translator.emit(
                getFloatComparison(predicate, type), magnitude,
                translator.getConstant(encodeFloat(type, bound)));
          };
          return translator.emit(
              {andInt, ScalarType::I1},
              emitComparison(lowerPredicate, getLowerBound(type)),
              emitComparison(upperPredicate, INFINITY));
        });
  });
}

static void translateClamp(Translator &translator, mlir::Operation *op) {
  ScalarType type = translator.getScalarType(op->getResult(0));
  translator.emitElementwise(
      op->getResult(0), op->getOperands(), [&](const Regs &operands) {
        return translator.emit(
            {maximumFloat, type},
            translator.emit({minimumFloat, type}, operands[0], operands[2]),
            operands[1]);
      });
}

static void translateSinCos(Translator &translator, mlir::Operation *op) {
  ScalarType type = translator.getScalarType(op->getOperand(0));
  translator.emitElementwise(op->getResult(0), getMathFunction("sin", type),
                             op->getOperands());
  translator.emitElementwise(op->getResult(1), getMathFunction("cos", type),
                             op->getOperands());
}

void addMathOps(OpTable &table) {
  table.addStep("math.absi", absInt);
  table.addStep("math.ctlz", countLeadingZeros);
  table.addStep("math.cttz", countTrailingZeros);
  table.addStep("math.ctpop", countOnes);
  table.addStep("math.ipowi", powInt);
  table.addStep("math.absf", absFloat);
  table.addStep("math.copysign", copySign);
  table.addStep("math.fma", fmaFloat);
  table.add("math.clampf", translateClamp);
  table.add("math.sincos", translateSinCos);
  table.addFunction("math.powf", "pow");
  for (std::string name :
       {"floor", "ceil",  "trunc", "round", "roundeven", "sqrt",
        "rsqrt", "cbrt",  "exp",   "exp2",  "expm1",     "log",
        "log2",  "log10", "log1p", "sin",   "cos",       "tan",
        "asin",  "acos",  "atan",  "sinh",  "cosh",      "tanh",
        "asinh", "acosh", "atanh", "erf",   "erfc",      "atan2"})
    table.addFunction("math." + name, name);

  auto getZero = [](ScalarType) { return 0.0; };
  auto getMinNormal = [](ScalarType type) {
    return std::ldexp(1, getMinExponent(type));
  };
  addFloatClassTest(table, "math.isnan", "uno", getZero, "uno");
  addFloatClassTest(table, "math.isinf", "ord", getZero, "oeq");
  addFloatClassTest(table, "math.isfinite", "ord", getZero, "olt");
  addFloatClassTest(table, "math.isnormal", "oge", getMinNormal, "olt");
}

} // namespace redcheck::oracle
