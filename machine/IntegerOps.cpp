#include "machine/IntegerOps.h"

#include "machine/Execution.h"

#include <algorithm>

namespace redcheck::machine {
namespace {

/// An integer type that holds any sum or signed product, so that overflow can
/// be detected with a range check.
using WideInt = __int128_t;

/// Decodes the operands of an integer instruction and writes its result.
struct IntStep {
  IntStep(const Instruction *pc, Value *regs)
      : pc(pc), dst(regs[pc->dst]), a(regs[pc->a].bits), b(regs[pc->b].bits),
        width(getBitWidth(pc->type)),
        valueFlags(regs[pc->a].valueFlags | regs[pc->b].valueFlags) {}

  bool hasAnyFlag(Flags flags) const { return pc->flags & flags; }
  WideInt extendOperand(uint64_t bits) const {
    return hasAnyFlag(kUnsigned) ? WideInt(bits)
                                 : WideInt(signExtend(bits, width));
  }
  bool fitsSigned(WideInt value) const {
    return value == signExtend(uint64_t(value), width);
  }

  const Instruction *setResult(WideInt result, bool isPoison = false) const {
    dst.set(uint64_t(result) & getBitMask(width),
            valueFlags | (isPoison ? kPoison : 0));
    return pc + 1;
  }

  /// Applies `op` modulo 2^width, and checks the wrap flags.
  const Instruction *applyWrapping(auto op) const {
    if (!hasAnyFlag(kNoSignedWrap | kNoUnsignedWrap))
      return setResult(op(a, b));
    bool wraps = (hasAnyFlag(kNoSignedWrap) &&
                  !fitsSigned(op(WideInt(signExtend(a, width)),
                                 WideInt(signExtend(b, width))))) ||
                 (hasAnyFlag(kNoUnsignedWrap) &&
                  op(__uint128_t(a), __uint128_t(b)) > getBitMask(width));
    return setResult(op(a, b), wraps);
  }

  const Instruction *pc;
  Value &dst;
  uint64_t a;
  uint64_t b;
  unsigned width;
  ValueFlags valueFlags;
};

/// The result of a truncating division, from which the other rounding modes are
/// derived.
struct Division {
  WideInt quotient;
  WideInt remainder;
  WideInt divisor;

  bool isRoundedUp() const {
    return remainder != 0 && (remainder < 0) != (divisor < 0);
  }
  bool isRoundedDown() const { return remainder != 0 && !isRoundedUp(); }
};

} // namespace

const Instruction *addInt(const Instruction *pc, Value *regs, Thread &) {
  return IntStep(pc, regs).applyWrapping(std::plus<>());
}

const Instruction *subInt(const Instruction *pc, Value *regs, Thread &) {
  return IntStep(pc, regs).applyWrapping(std::minus<>());
}

const Instruction *mulInt(const Instruction *pc, Value *regs, Thread &) {
  return IntStep(pc, regs).applyWrapping(std::multiplies<>());
}

static const Instruction *executeAffineOp(const Instruction *pc, Value *regs,
                                          const Thread &thread,
                                          auto applyWithOverflow) {
  IntStep step(pc, regs);
  int64_t result = 0;
  bool wraps = applyWithOverflow(int64_t(step.a), int64_t(step.b), &result);
  step.dst.set(
      result,
      step.valueFlags |
          (wraps && !thread.execution->options.affineWraps ? kPoison : 0));
  return pc + 1;
}

const Instruction *addAffine(const Instruction *pc, Value *regs,
                             Thread &thread) {
  return executeAffineOp(pc, regs, thread,
                         [](int64_t a, int64_t b, int64_t *sum) {
                           return __builtin_add_overflow(a, b, sum);
                         });
}

const Instruction *mulAffine(const Instruction *pc, Value *regs,
                             Thread &thread) {
  return executeAffineOp(pc, regs, thread,
                         [](int64_t a, int64_t b, int64_t *product) {
                           return __builtin_mul_overflow(a, b, product);
                         });
}

const Instruction *mulHighInt(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  __uint128_t product = __uint128_t(step.extendOperand(step.a)) *
                        __uint128_t(step.extendOperand(step.b));
  return step.setResult(uint64_t(product >> step.width));
}

const Instruction *powInt(const Instruction *pc, Value *regs, Thread &thread) {
  IntStep step(pc, regs);
  if (step.extendOperand(step.b) < 0) {
    WideInt base = step.extendOperand(step.a);
    if (base == 0)
      return thread.fail(pc, "division by zero");
    if (base != 1 && base != -1)
      return step.setResult(0);
  }
  uint64_t result = 1;
  for (uint64_t base = step.a, exponent = step.b; exponent;
       exponent >>= 1, base *= base)
    result *= exponent & 1 ? base : 1;
  return step.setResult(result);
}

static const Instruction *executeDivision(const Instruction *pc, Value *regs,
                                          Thread &thread, auto selectResult) {
  IntStep step(pc, regs);
  if (!thread.checkDependence(pc, regs[pc->b].valueFlags, "a divisor"))
    return nullptr;
  WideInt dividend = step.extendOperand(step.a);
  WideInt divisor = step.extendOperand(step.b);
  bool overflows = divisor == -1 && !step.fitsSigned(-dividend);
  if (divisor == 0 || overflows) {
    if (step.hasAnyFlag(kHardwareSemantics))
      return step.setResult(0, /*isPoison=*/true);
    return thread.fail(pc,
                       overflows ? "division overflows" : "division by zero");
  }
  WideInt quotient = step.hasAnyFlag(kUnsigned)
                         ? WideInt(step.a / step.b)
                         : WideInt(int64_t(dividend) / int64_t(divisor));
  Division division{quotient, dividend - quotient * divisor, divisor};
  return step.setResult(selectResult(division),
                        step.hasAnyFlag(kExact) && division.remainder != 0);
}

const Instruction *divInt(const Instruction *pc, Value *regs, Thread &thread) {
  return executeDivision(pc, regs, thread,
                         [](Division division) { return division.quotient; });
}

const Instruction *ceilDivInt(const Instruction *pc, Value *regs,
                              Thread &thread) {
  return executeDivision(pc, regs, thread, [](Division division) {
    return division.quotient + division.isRoundedDown();
  });
}

const Instruction *floorDivInt(const Instruction *pc, Value *regs,
                               Thread &thread) {
  return executeDivision(pc, regs, thread, [](Division division) {
    return division.quotient - division.isRoundedUp();
  });
}

const Instruction *remInt(const Instruction *pc, Value *regs, Thread &thread) {
  IntStep step(pc, regs);
  if (!step.hasAnyFlag(kUnsigned | kHardwareSemantics) &&
      !regs[pc->b].valueFlags && step.a == getSignBit(step.width) &&
      step.b == getBitMask(step.width)) {
    thread.execution->outcome.statistics.mayTrapOnTarget = true;
    step.valueFlags |= kIndefinite;
    return step.setResult(0);
  }
  return executeDivision(pc, regs, thread,
                         [](Division division) { return division.remainder; });
}

const Instruction *modInt(const Instruction *pc, Value *regs, Thread &thread) {
  return executeDivision(pc, regs, thread, [](Division division) {
    return division.remainder + (division.isRoundedUp() ? division.divisor : 0);
  });
}

static const Instruction *setBitwiseResult(IntStep step, const Value *regs,
                                           uint64_t absorbingBits,
                                           uint64_t result) {
  auto isAbsorbing = [&](Reg reg) {
    return !regs[reg].valueFlags && regs[reg].bits == absorbingBits;
  };
  if (step.valueFlags && step.hasAnyFlag(kHardwareSemantics) &&
      (isAbsorbing(step.pc->a) || isAbsorbing(step.pc->b)))
    step.valueFlags = 0;
  return step.setResult(result);
}

const Instruction *andInt(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  return setBitwiseResult(step, regs, 0, step.a & step.b);
}

const Instruction *orInt(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  return setBitwiseResult(step, regs, getBitMask(step.width), step.a | step.b);
}

const Instruction *xorInt(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  return step.setResult(step.a ^ step.b);
}

const Instruction *shiftLeft(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  if (step.b >= step.width)
    return step.setResult(0, !step.hasAnyFlag(kHardwareSemantics));
  return step.applyWrapping([&](auto value, auto) { return value << step.b; });
}

const Instruction *shiftRight(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  uint64_t amount = std::min<uint64_t>(step.b, step.width);
  WideInt value = step.extendOperand(step.a);
  bool isInexact =
      step.hasAnyFlag(kExact) && (value >> amount << amount) != value;
  return step.setResult(value >> amount,
                        isInexact || (amount == step.width &&
                                      !step.hasAnyFlag(kHardwareSemantics)));
}

const Instruction *minInt(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  return step.setResult(
      std::min(step.extendOperand(step.a), step.extendOperand(step.b)));
}

const Instruction *maxInt(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  return step.setResult(
      std::max(step.extendOperand(step.a), step.extendOperand(step.b)));
}

const Instruction *compareInt(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  uint64_t bias = step.hasAnyFlag(kUnsigned) ? 0 : getSignBit(step.width);
  uint64_t a = step.a ^ bias;
  uint64_t b = step.b ^ bias;
  static_assert(kLess == 1 && kEqual == 2 && kGreater == 4);
  return step.setResult(pc->aux >> ((a >= b) + (a > b)) & 1);
}

const Instruction *absInt(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  WideInt value = step.extendOperand(step.a);
  return step.setResult(value < 0 ? -value : value);
}

const Instruction *countLeadingZeros(const Instruction *pc, Value *regs,
                                     Thread &) {
  IntStep step(pc, regs);
  return step.setResult(step.width - std::bit_width(step.a));
}

const Instruction *countTrailingZeros(const Instruction *pc, Value *regs,
                                      Thread &) {
  IntStep step(pc, regs);
  return step.setResult(step.a ? std::countr_zero(step.a) : step.width);
}

const Instruction *countOnes(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  return step.setResult(std::popcount(step.a));
}

const Instruction *resizeInt(const Instruction *pc, Value *regs, Thread &) {
  IntStep step(pc, regs);
  unsigned sourceWidth = getBitWidth(static_cast<ScalarType>(pc->aux));
  uint64_t unsignedValue = step.a & getBitMask(sourceWidth);
  int64_t signedValue = signExtend(step.a, sourceWidth);
  bool wraps =
      (step.hasAnyFlag(kNoSignedWrap) && !step.fitsSigned(signedValue)) ||
      (step.hasAnyFlag(kNoUnsignedWrap) &&
       unsignedValue > getBitMask(step.width));
  return step.setResult(
      step.hasAnyFlag(kUnsigned) ? WideInt(unsignedValue) : signedValue, wraps);
}

} // namespace redcheck::machine
