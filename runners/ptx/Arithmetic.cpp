#include "machine/Comparisons.h"
#include "machine/ControlOps.h"
#include "machine/FloatOps.h"
#include "machine/IntegerOps.h"
#include "machine/MathOps.h"
#include "runners/ptx/Translator.h"

#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;

namespace redcheck::runners::ptx {

using namespace machine;

/// The error that the emulator adds to the result of an `.approx` or `.full`
/// instruction. It is within the bound that the PTX ISA specifies.
struct ApproximationError {
  /// The error is 2^exponent, or less than one ulp if `exponent` is 0.
  int32_t exponent = 0;
  bool isRelative = false;
};

/// Emits the float operation `op` on the source operands, preceded by
/// `leadingOperand` if that is nonzero. Directed rounding modes are not
/// consumed, so they are reported as unsupported.
static void emitFloatOperation(Translator &translator, Op op,
                               Reg leadingOperand = 0,
                               ApproximationError error = {}) {
  Type type{op.type};
  translator.consumeQualifier("rn");
  bool isApproximate = !translator.consumeOneOf({"approx", "full"}).empty();
  bool shouldFlush = translator.consumeQualifier("ftz");
  llvm::SmallVector<Reg, 3> operands;
  if (leadingOperand)
    operands.push_back(leadingOperand);
  for (size_t index = 1; index < translator.getOperandCount(); ++index) {
    Reg value = translator.readSource(index, type);
    operands.push_back(shouldFlush
                           ? translator.emit({flushSubnormal, op.type}, value)
                           : value);
  }
  Op computeOp = op;
  if (isApproximate) {
    computeOp.type = ScalarType::F64;
    for (Reg &operand : operands)
      operand = translator.emit(convert(floatToFloat, op.type, computeOp.type),
                                operand);
  }
  operands.resize(3);
  Reg dst = translator.getDestination(type);
  translator.emitTo(dst, computeOp, operands[0], operands[1], operands[2]);
  if (isApproximate)
    translator.emitTo(dst,
                      {.run = roundApproximately,
                       .type = op.type,
                       .aux = error.isRelative,
                       .imm = error.exponent},
                      dst);
  if (shouldFlush)
    translator.emitTo(dst, {flushSubnormal, op.type}, dst);
}

/// Returns a rule that emits `integerStep` or `floatStep`, depending on the
/// type suffix. A null step makes those types unsupported.
static Translator::Rule createArithmeticRule(Step *integerStep,
                                             Step *floatStep) {
  return [=](Translator &translator) {
    Type type = translator.consumeType();
    Step *step = isFloat(type.scalar) ? floatStep : integerStep;
    if (!step)
      translator.reportUnsupported("this type");
    if (isFloat(type.scalar))
      return emitFloatOperation(translator, {step, type.scalar});
    translator.emitTo(
        translator.getDestination(type), type.makeOp(step),
        translator.readSource(1, type),
        translator.getOperandCount() > 2 ? translator.readSource(2, type) : 0);
  };
}

static Translator::Rule createMinMaxRule(Step *integerStep, Step *ignoreNaNStep,
                                         Step *propagateNaNStep) {
  return [=](Translator &translator) {
    if (translator.getOperandCount() != 3)
      translator.reportUnsupported();
    createArithmeticRule(integerStep, translator.consumeQualifier("NaN")
                                          ? propagateNaNStep
                                          : ignoreNaNStep)(translator);
  };
}

/// Translates `mul`, or `mad` and `fma`, which have a third source operand.
static void translateMultiply(Translator &translator) {
  Type type = translator.consumeType();
  bool hasAddend = translator.getOperandCount() == 4;
  if (isFloat(type.scalar))
    return emitFloatOperation(translator,
                              {hasAddend ? fmaFloat : mulFloat, type.scalar});
  StringRef mode = translator.consumeOneOf({"lo", "hi", "wide"});
  Reg lhs = translator.readSource(1, type);
  Reg rhs = translator.readSource(2, type);
  if (mode == "wide") {
    if (type.getWidth() != 16 && type.getWidth() != 32)
      translator.reportUnsupported("this type");
    Op extendOp = resize(type.scalar, getIntegerScalarType(2 * type.getWidth()),
                         type.getFlags());
    lhs = translator.emit(extendOp, lhs);
    rhs = translator.emit(extendOp, rhs);
    type.scalar = extendOp.type;
  }
  Op multiplyOp = type.makeOp(mode == "hi" ? mulHighInt : mulInt);
  if (hasAddend)
    translator.emitTo(translator.getDestination(type), type.makeOp(addInt),
                      translator.emit(multiplyOp, lhs, rhs),
                      translator.readSource(3, type));
  else
    translator.emitTo(translator.getDestination(type), multiplyOp, lhs, rhs);
}

static void translateNegate(Translator &translator) {
  Type type = translator.consumeType();
  if (isFloat(type.scalar))
    return emitFloatOperation(translator, {negFloat, type.scalar});
  translator.emitTo(translator.getDestination(type), type.makeOp(subInt),
                    translator.getConstant(0), translator.readSource(1, type));
}

static Type consumeFloatType(Translator &translator) {
  Type type = translator.consumeType();
  if (!isFloat(type.scalar))
    translator.reportUnsupported("this type");
  return type;
}

static void translateReciprocal(Translator &translator) {
  Type type = consumeFloatType(translator);
  emitFloatOperation(translator, {divFloat, type.scalar},
                     translator.getConstant(encodeFloat(type.scalar, 1)));
}

/// Translates `copysign`, which takes the sign from its first source operand.
static void translateCopySign(Translator &translator) {
  Type type = consumeFloatType(translator);
  translator.emitTo(translator.getDestination(type), {copySign, type.scalar},
                    translator.readSource(2, type),
                    translator.readSource(1, type));
}

static void translateSetPredicate(Translator &translator) {
  Type type = translator.consumeType();
  StringRef comparison = translator.consumeOneOf(
      {"eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs", "equ", "neu",
       "ltu", "leu", "gtu", "geu", "num", "nan"});
  std::string predicate =
      llvm::StringSwitch<std::string>(comparison)
          .Case("lo", "ult")
          .Case("ls", "ule")
          .Case("hi", "ugt")
          .Case("hs", "uge")
          .Case("num", "ord")
          .Case("nan", "uno")
          .EndsWith("u", "u" + comparison.take_front(2).str())
          .Default((isFloat(type.scalar) ? "o"
                    : type.isSigned      ? "s"
                                         : "u") +
                   comparison.str());
  Op compareOp =
      (isFloat(type.scalar) ? getFloatComparison
                            : getIntegerComparison)(predicate, type.scalar);
  if (!compareOp.run || translator.getOperandCount() != 3)
    translator.reportUnsupported();
  Reg lhs = translator.readSource(1, type);
  Reg rhs = translator.readSource(2, type);
  if (isFloat(type.scalar) && translator.consumeQualifier("ftz")) {
    lhs = translator.emit({flushSubnormal, type.scalar}, lhs);
    rhs = translator.emit({flushSubnormal, type.scalar}, rhs);
  }
  translator.emitTo(translator.getDestination(kPredicate), compareOp, lhs, rhs);
}

static void translateSelect(Translator &translator) {
  Type type = translator.consumeType();
  translator.emitTo(translator.getDestination(type), {machine::select},
                    translator.readSource(3, kPredicate),
                    translator.readSource(1, type),
                    translator.readSource(2, type));
}

static void translateConvert(Translator &translator) {
  Type resultType = translator.consumeType();
  Type sourceType = translator.consumeType();
  Reg value = translator.readSource(1, sourceType);
  if (isFloat(sourceType.scalar) && translator.consumeQualifier("ftz") &&
      sourceType.scalar == ScalarType::F32)
    value = translator.emit({flushSubnormal, sourceType.scalar}, value);
  for (auto [qualifier, function] :
       {std::pair("rni", "roundeven"), std::pair("rzi", "trunc"),
        std::pair("rmi", "floor"), std::pair("rpi", "ceil")})
    if (isFloat(sourceType.scalar) && translator.consumeQualifier(qualifier))
      value =
          translator.emit(getMathFunction(function, sourceType.scalar), value);
  translator.consumeQualifier("rn");
  Op op =
      isFloat(sourceType.scalar)
          ? convert(isFloat(resultType.scalar) ? floatToFloat : floatToInt,
                    sourceType.scalar, resultType.scalar, resultType.getFlags())
          : convert(isFloat(resultType.scalar) ? intToFloat : resizeInt,
                    sourceType.scalar, resultType.scalar,
                    sourceType.getFlags());
  if (translator.getOperandCount() != 2)
    translator.reportUnsupported();
  translator.writeDestination(translator.getOperand(0).parts[0],
                              translator.emit(op, value), resultType);
}

void addArithmeticRules(Translator::RuleTable &rules) {
  rules["add"] = createArithmeticRule(addInt, addFloat);
  rules["sub"] = createArithmeticRule(subInt, subFloat);
  rules["mul"] = rules["mad"] = rules["fma"] = translateMultiply;
  rules["div"] = createArithmeticRule(divInt, divFloat);
  rules["rem"] = createArithmeticRule(remInt, nullptr);
  rules["abs"] = createArithmeticRule(absInt, absFloat);
  rules["and"] = createArithmeticRule(andInt, nullptr);
  rules["or"] = createArithmeticRule(orInt, nullptr);
  rules["xor"] = createArithmeticRule(xorInt, nullptr);
  rules["min"] = createMinMaxRule(minInt, minNumFloat, minimumFloat);
  rules["max"] = createMinMaxRule(maxInt, maxNumFloat, maximumFloat);
  rules["neg"] = translateNegate;
  rules["rcp"] = translateReciprocal;
  rules["copysign"] = translateCopySign;
  rules["setp"] = translateSetPredicate;
  rules["selp"] = translateSelect;
  rules["cvt"] = translateConvert;
  using MathInstruction = std::tuple<StringRef, StringRef, ApproximationError>;
  for (auto [mnemonic, function, error] :
       std::initializer_list<MathInstruction>{{"sqrt", "sqrt", {}},
                                              {"rsqrt", "rsqrt", {}},
                                              {"ex2", "exp2", {}},
                                              {"lg2", "log2", {-23}},
                                              {"sin", "sin", {-21}},
                                              {"cos", "cos", {-21}},
                                              {"tanh", "tanh", {-12, true}}})
    rules[mnemonic] = [function, error](Translator &translator) {
      emitFloatOperation(
          translator,
          getMathFunction(function, consumeFloatType(translator).scalar), 0,
          error);
    };
}

} // namespace redcheck::runners::ptx
