#include "machine/FloatOps.h"

#include "machine/FloatStep.h"

#include <algorithm>

// A double has more than twice the precision of every narrower type, so
// computing a sum, product or quotient in double and rounding it to that type
// gives the correctly rounded result.

namespace redcheck::machine {

using EncloseFunction = void(Value &, const Value &, const Value &, ScalarType);

/// Computes the chain of `result` with `enclose`. The chains of `a` and `b` are
/// extended only if the float rules allow this op to be reassociated.
static void extendChain(const FloatStep &step, EncloseFunction *enclose,
                        Value &result, Value a, Value b) {
  ScalarType type = step.pc->type;
  bool isStrict = step.rules == FloatRules::Strict;
  bool isOrdered = isStrict && !(step.pc->flags & kReorderable);
  if (isOrdered) {
    closeChain(a, type);
    closeChain(b, type);
  }
  bool hasExactOperands = a.chain == Chain::None && b.chain == Chain::None;
  if (isOrdered && hasExactOperands)
    return;
  enclose(result, a, b, type);
  if (isOrdered)
    closeChain(result, type);
}

/// Records the inexact sum with the highest ratio n^2 / 2^precision, where n is
/// its term count. As the ratio nears 1, the enclosure becomes wider than a
/// term.
static void recordInexactSum(const FloatStep &step, const Value &sum) {
  ExecutionStatistics &statistics = step.execution.outcome.statistics;
  int precision = getPrecision(step.pc->type);
  auto getRelativeWidth = [](double termCount, int bits) {
    return termCount * termCount / double(1ULL << bits);
  };
  if (sum.chain == Chain::Sum &&
      getRelativeWidth(sum.termCount, precision) >
          getRelativeWidth(statistics.inexactSumTerms,
                           statistics.inexactSumPrecision)) {
    statistics.inexactSumTerms = sum.termCount;
    statistics.inexactSumPrecision = precision;
  }
}

static void extendSumChain(const FloatStep &step, Value &result, const Value &a,
                           const Value &b) {
  extendChain(step, encloseSum, result, a, b);
  recordInexactSum(step, result);
  if (step.rules != FloatRules::Strict)
    result.valueFlags |= kUnspecifiedZeroSign;
}

const Instruction *addFloat(const Instruction *pc, Value *regs,
                            Thread &thread) {
  FloatStep step(pc, regs, thread);
  return step.setResult(step.a + step.b, [&](Value &result) {
    extendSumChain(step, result, step.lhs, step.rhs);
  });
}

const Instruction *subFloat(const Instruction *pc, Value *regs,
                            Thread &thread) {
  FloatStep step(pc, regs, thread);
  return step.setResult(step.a - step.b, [&](Value &result) {
    extendSumChain(step, result, step.lhs, step.rhs);
  });
}

const Instruction *mulFloat(const Instruction *pc, Value *regs,
                            Thread &thread) {
  FloatStep step(pc, regs, thread);
  return step.setResult(step.a * step.b, [&](Value &result) {
    extendChain(step, encloseProduct, result, step.lhs, step.rhs);
  });
}

const Instruction *divFloat(const Instruction *pc, Value *regs,
                            Thread &thread) {
  constexpr double kVulkanDivisionUlps = 2.5;
  FloatStep step(pc, regs, thread);
  return step.setResult(step.a / step.b, [&](Value &result) {
    double minDivisor = std::fabs(step.b) - step.getRhsRadius();
    if ((step.rhs.valueFlags & kUnspecifiedZeroSign) ||
        (step.getRhsRadius() > 0 && minDivisor <= 0))
      result.valueFlags |= kIndefinite;
    double error = 0;
    if (step.getLhsRadius() > 0 || step.getRhsRadius() > 0)
      error = (step.getLhsRadius() +
               std::fabs(step.a / step.b) * step.getRhsRadius()) /
              minDivisor;
    bool isVulkan = step.rules == FloatRules::Vulkan;
    // Vulkan bounds the error only while the divisor's reciprocal is normal.
    if (isVulkan && step.isIndefiniteOnVulkan(1 / step.b, pc->type))
      result.valueFlags |= kIndefinite;
    encloseLeaf(result, pc->type, error, isVulkan ? kVulkanDivisionUlps : 0);
  });
}

/// Computes a * b + c for a type narrower than double. The product is exact,
/// and the sum is rounded to odd, which avoids a double rounding error.
static double computeNarrowFma(double a, double b, double c) {
  double product = a * b;
  double sum = product + c;
  double roundedAddend = sum - product;
  double roundingError =
      (product - (sum - roundedAddend)) + (c - roundedAddend);
  if (!std::isfinite(sum) || roundingError == 0 ||
      (std::bit_cast<uint64_t>(sum) & 1))
    return sum;
  return std::nextafter(sum, roundingError > 0 ? INFINITY : -INFINITY);
}

const Instruction *fmaFloat(const Instruction *pc, Value *regs,
                            Thread &thread) {
  FloatStep step(pc, regs, thread);
  Value addend = regs[pc->c];
  double c = decodeFloat(pc->type, addend.bits);
  double fused = pc->type == ScalarType::F64
                     ? std::fma(step.a, step.b, c)
                     : computeNarrowFma(step.a, step.b, c);
  step.setResult(fused, [&](Value &result) {
    Value product = Value::fromBits(encodeFloat(pc->type, step.a * step.b));
    encloseProduct(product, step.lhs, step.rhs, pc->type);
    if (step.rules == FloatRules::Strict && !(pc->flags & kReorderable)) {
      // The op rounds once, so only the radii of its operands propagate.
      encloseLeaf(result, pc->type,
                  step.getLhsRadius() *
                          (std::fabs(step.b) + step.getRhsRadius()) +
                      step.getRhsRadius() * std::fabs(step.a) +
                      getRadius(addend, pc->type));
    } else {
      encloseSum(result, product, addend, pc->type);
      result.valueFlags |= product.valueFlags;
      recordInexactSum(step, result);
    }
    if (step.rules != FloatRules::Strict ||
        (addend.valueFlags & kUnspecifiedZeroSign))
      result.valueFlags |= kUnspecifiedZeroSign;
    if (step.isIndefiniteOnVulkan(c, pc->type))
      result.valueFlags |= kIndefinite;
  });
  regs[pc->dst].valueFlags |= addend.valueFlags & ~kUnspecifiedZeroSign;
  return pc + 1;
}

const Instruction *allowEitherZeroSign(const Instruction *pc, Value *regs,
                                       Thread &thread) {
  FloatRules rules = thread.execution->options.floatRules;
  Value &sum = regs[pc->dst];
  if (rules != FloatRules::Untracked && rules != FloatRules::Strict &&
      decodeFloat(pc->type, sum.bits) == 0)
    sum.valueFlags |= kUnspecifiedZeroSign;
  return pc + 1;
}

static uint64_t getSignMask(const Instruction *pc) {
  return getSignBit(getBitWidth(pc->type));
}

const Instruction *negFloat(const Instruction *pc, Value *regs, Thread &) {
  regs[pc->dst] = regs[pc->a];
  regs[pc->dst].bits ^= getSignMask(pc);
  return pc + 1;
}

const Instruction *absFloat(const Instruction *pc, Value *regs, Thread &) {
  Value &dst = regs[pc->dst] = regs[pc->a];
  closeChain(dst, pc->type);
  dst.bits &= ~getSignMask(pc);
  dst.valueFlags &= ~kUnspecifiedZeroSign;
  return pc + 1;
}

/// Returns true if another legal evaluation of `value` may have a different bit
/// pattern, even if it is numerically equal.
static bool hasUncertainBits(const Value &value, ScalarType type) {
  return (value.valueFlags & kUnspecifiedZeroSign) ||
         getRadius(value, type) > 0 ||
         std::isnan(decodeFloat(type, value.bits));
}

const Instruction *copySign(const Instruction *pc, Value *regs,
                            Thread &thread) {
  FloatStep step(pc, regs, thread);
  uint64_t sign = step.rhs.bits & getSignMask(pc);
  ValueFlags valueFlags = step.rhs.valueFlags & ~kUnspecifiedZeroSign;
  if (step.isTracking() && hasUncertainBits(step.rhs, pc->type) &&
      !(std::fabs(step.b) > step.getRhsRadius()))
    valueFlags |= kIndefinite;
  absFloat(pc, regs, thread);
  step.dst.bits |= sign;
  step.dst.valueFlags |= valueFlags;
  return pc + 1;
}

static const Instruction *selectExtremum(const Instruction *pc, Value *regs,
                                         const Thread &thread, bool isMax,
                                         bool ignoresNaN) {
  FloatStep step(pc, regs, thread);
  bool selectsLhs = step.a == step.b ? std::signbit(step.a) != isMax
                                     : (step.a > step.b) == isMax;
  if (std::isunordered(step.a, step.b))
    selectsLhs = std::isnan(step.a) != ignoresNaN;
  ValueFlags valueFlags = step.lhs.valueFlags | step.rhs.valueFlags;
  if (!step.isTracking()) {
    step.dst.set((selectsLhs ? step.lhs : step.rhs).bits,
                 valueFlags | step.execution.options.floatValueFlags);
    return pc + 1;
  }
  Value result = selectsLhs ? step.lhs : step.rhs;
  result.valueFlags |= valueFlags & ~kUnspecifiedZeroSign;
  if (step.a == 0 && step.b == 0)
    result.valueFlags |= ignoresNaN && step.lhs.bits != step.rhs.bits
                             ? kUnspecifiedZeroSign
                             : valueFlags;
  double radiusSum = step.getLhsRadius() + step.getRhsRadius();
  if (radiusSum > 0 && std::fabs(step.a - step.b) <= radiusSum) {
    result.chain = Chain::Leaf;
    result.errorBound = std::max(step.getLhsRadius(), step.getRhsRadius());
  }
  if (step.hasIndefiniteVulkanOperand())
    result.valueFlags |= kIndefinite;
  step.dst = result;
  return pc + 1;
}

const Instruction *minimumFloat(const Instruction *pc, Value *regs,
                                Thread &thread) {
  return selectExtremum(pc, regs, thread, /*isMax=*/false,
                        /*ignoresNaN=*/false);
}

const Instruction *maximumFloat(const Instruction *pc, Value *regs,
                                Thread &thread) {
  return selectExtremum(pc, regs, thread, /*isMax=*/true, /*ignoresNaN=*/false);
}

const Instruction *minNumFloat(const Instruction *pc, Value *regs,
                               Thread &thread) {
  return selectExtremum(pc, regs, thread, /*isMax=*/false, /*ignoresNaN=*/true);
}

const Instruction *maxNumFloat(const Instruction *pc, Value *regs,
                               Thread &thread) {
  return selectExtremum(pc, regs, thread, /*isMax=*/true, /*ignoresNaN=*/true);
}

const Instruction *compareFloat(const Instruction *pc, Value *regs,
                                Thread &thread) {
  FloatStep step(pc, regs, thread);
  Relation relation = (step.a < step.b ? kLess : 0) |
                      (step.a == step.b ? kEqual : 0) |
                      (step.a > step.b ? kGreater : 0) |
                      (std::isunordered(step.a, step.b) ? kUnordered : 0);
  ValueFlags valueFlags =
      (step.lhs.valueFlags | step.rhs.valueFlags) & ~kUnspecifiedZeroSign;
  if (step.isTracking()) {
    constexpr Relation kOrdered = kLess | kEqual | kGreater;
    bool testsOrder = (pc->aux & kOrdered) % kOrdered != 0;
    double radiusSum = step.getLhsRadius() + step.getRhsRadius();
    if (step.hasIndefiniteVulkanOperand() ||
        (testsOrder && radiusSum > 0 &&
         std::fabs(step.a - step.b) <= radiusSum))
      valueFlags |= kIndefinite;
  }
  step.dst.set((relation & pc->aux) != 0, valueFlags);
  return pc + 1;
}

static ScalarType getSourceType(const Instruction *pc) {
  return static_cast<ScalarType>(pc->aux);
}

/// Returns the error allowed for a conversion, in ULPs. Vulkan allows an
/// inexact conversion to round in either direction.
static double getConversionUlps(FloatRules rules, bool isExact) {
  return rules == FloatRules::Vulkan && !isExact ? 1 : 0;
}

const Instruction *floatToFloat(const Instruction *pc, Value *regs,
                                Thread &thread) {
  FloatStep step(pc, regs, thread, getSourceType(pc));
  return step.setResult(step.a, [&](Value &result) {
    bool isExact = decodeFloat(pc->type, result.bits) == step.a;
    encloseLeaf(result, pc->type, step.getLhsRadius(),
                getConversionUlps(step.rules, isExact));
  });
}

const Instruction *intToFloat(const Instruction *pc, Value *regs,
                              Thread &thread) {
  uint64_t magnitude = regs[pc->a].bits;
  int64_t signedValue = signExtend(magnitude, getBitWidth(getSourceType(pc)));
  bool isNegative = !(pc->flags & kUnsigned) && signedValue < 0;
  if (isNegative)
    magnitude = -static_cast<uint64_t>(signedValue);
  int significantBits =
      int(std::bit_width(magnitude)) - std::countr_zero(magnitude);
  // Replace the low bits by a sticky bit, so that the intermediate conversion
  // to double is exact.
  if (pc->type != ScalarType::F64 && magnitude >> 53)
    magnitude = (magnitude & ~getBitMask(11)) |
                uint64_t((magnitude & getBitMask(11)) != 0) << 11;
  auto number = static_cast<double>(magnitude);
  Value &dst = regs[pc->dst];
  dst.set(encodeFloat(pc->type, isNegative ? -number : number),
          regs[pc->a].valueFlags);
  encloseLeaf(dst, pc->type, 0,
              getConversionUlps(thread.execution->options.floatRules,
                                significantBits <= getPrecision(pc->type)));
  recordIfInexact(*thread.execution, dst, pc->type);
  return pc + 1;
}

const Instruction *floatToInt(const Instruction *pc, Value *regs,
                              Thread &thread) {
  FloatStep step(pc, regs, thread, getSourceType(pc));
  unsigned width = getBitWidth(pc->type);
  bool isUnsigned = pc->flags & kUnsigned;
  double upperBound = std::ldexp(1, int(width) - !isUnsigned);
  double truncated = std::trunc(step.a);
  ValueFlags valueFlags = step.lhs.valueFlags & ~kUnspecifiedZeroSign;
  if (step.isTracking() && step.getLhsRadius() > 0 &&
      std::trunc(step.a - step.getLhsRadius()) !=
          std::trunc(step.a + step.getLhsRadius()))
    valueFlags |= kIndefinite;
  uint64_t minBits = isUnsigned ? 0 : getSignBit(width);
  uint64_t bits = 0;
  if (truncated >= (isUnsigned ? 0 : -upperBound) && truncated < upperBound) {
    bits = isUnsigned ? uint64_t(truncated) : uint64_t(int64_t(truncated));
  } else {
    valueFlags |= pc->flags & kHardwareSemantics ? 0 : kPoison;
    if (!std::isnan(truncated))
      bits = truncated < 0 ? minBits : minBits - 1;
  }
  step.dst.set(bits & getBitMask(width), valueFlags);
  return pc + 1;
}

const Instruction *bitcast(const Instruction *pc, Value *regs, Thread &) {
  const Value &source = regs[pc->a];
  ValueFlags valueFlags = source.valueFlags & ~kUnspecifiedZeroSign;
  if (isFloat(getSourceType(pc)) && hasUncertainBits(source, getSourceType(pc)))
    valueFlags |= kIndefinite;
  regs[pc->dst].set(source.bits, valueFlags);
  return pc + 1;
}

const Instruction *flushSubnormal(const Instruction *pc, Value *regs,
                                  Thread &) {
  const Value &source = regs[pc->a];
  bool isZeroOrSubnormal =
      (source.bits & ~getSignMask(pc)) >> (getPrecision(pc->type) - 1) == 0;
  regs[pc->dst].set(isZeroOrSubnormal ? source.bits & getSignMask(pc)
                                      : source.bits,
                    source.valueFlags);
  return pc + 1;
}

const Instruction *roundApproximately(const Instruction *pc, Value *regs,
                                      Thread &) {
  double exact = decodeFloat(ScalarType::F64, regs[pc->a].bits);
  uint64_t nearestBits = encodeFloat(pc->type, exact);
  double nearest = decodeFloat(pc->type, nearestBits);
  // An f64 operand has been rounded already. One with few significant bits is
  // assumed to be exact.
  bool isExact = pc->type == ScalarType::F64 ? double(float(exact)) == exact
                                             : nearest == exact;
  uint64_t bits = nearestBits;
  if (!isExact && std::isfinite(nearest) && nearest != 0 &&
      std::fabs(nearest) < getLargestFinite(pc->type)) {
    if (pc->imm)
      bits = encodeFloat(pc->type,
                         exact + std::ldexp(pc->aux ? exact : 1, pc->imm));
    if (bits == nearestBits)
      bits += std::fabs(nearest) > std::fabs(exact) ? -1 : 1;
  }
  regs[pc->dst].set(bits, regs[pc->a].valueFlags);
  return pc + 1;
}

const Instruction *applyFastMath(const Instruction *pc, Value *regs,
                                 Thread &thread) {
  FloatStep step(pc, regs, thread);
  Value &result = step.dst;
  if (((pc->aux & kAssumeNoNaN) && std::isnan(step.a)) ||
      ((pc->aux & kAssumeNoInfinity) && std::isinf(step.a)))
    result.valueFlags |= kPoison;
  if (!step.isTracking())
    return pc + 1;
  bool isResult = pc->a == pc->dst;
  if ((pc->aux & kIgnoreZeroSign) && isResult && step.a == 0)
    result.valueFlags |= kUnspecifiedZeroSign;
  bool isRounded = result.chain != Chain::None &&
                   result.chain != Chain::ExactSum &&
                   result.chain != Chain::ExactProduct;
  if ((pc->aux & kAllowApproximation) ||
      ((pc->aux & kAllowFlushing) && isSubnormal(step.a, pc->type)) ||
      ((pc->aux & kAllowRewrites) && isResult && isRounded))
    result.valueFlags |= kIndefinite;
  return pc + 1;
}

} // namespace redcheck::machine
