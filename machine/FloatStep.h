#ifndef REDCHECK_MACHINE_FLOATSTEP_H
#define REDCHECK_MACHINE_FLOATSTEP_H

#include "machine/Enclosure.h"
#include "machine/Execution.h"

#include <cmath>

namespace redcheck::machine {

inline bool isSubnormal(double number, ScalarType type) {
  return number != 0 && std::isfinite(number) &&
         std::ilogb(number) < getMinExponent(type);
}

/// Returns the flags that describe how a Vulkan device may alter `number` when
/// it is an operand or a result.
inline ValueFlags getVulkanValueFlags(double number, ScalarType type) {
  if (number == 0)
    return kUnspecifiedZeroSign;
  return !std::isfinite(number) || isSubnormal(number, type) ? kIndefinite : 0;
}

inline void recordIfInexact(Execution &execution, const Value &result,
                            ScalarType type) {
  bool &hasInexactFloat = execution.outcome.statistics.hasInexactFloat;
  hasInexactFloat = hasInexactFloat || (result.valueFlags & kIndefinite) ||
                    getRadius(result, type) > 0;
}

/// Decodes the operands of a float instruction and writes its result.
struct FloatStep {
  FloatStep(const Instruction *pc, Value *regs, const Thread &thread,
            ScalarType operandType)
      : pc(pc), dst(regs[pc->dst]), lhs(regs[pc->a]), rhs(regs[pc->b]),
        operandType(operandType), a(decodeFloat(operandType, lhs.bits)),
        b(decodeFloat(operandType, rhs.bits)), execution(*thread.execution),
        rules(execution.options.floatRules) {}
  FloatStep(const Instruction *pc, Value *regs, const Thread &thread)
      : FloatStep(pc, regs, thread, pc->type) {}

  bool isTracking() const { return rules != FloatRules::Untracked; }
  double getLhsRadius() const { return getRadius(lhs, operandType); }
  double getRhsRadius() const { return getRadius(rhs, operandType); }

  /// Rounds `number` into dst and returns the next instruction. If floats are
  /// tracked, calls `enclose(result)` to compute the enclosure of the result.
  const Instruction *setResult(double number, auto enclose) const {
    uint64_t bits = encodeFloat(pc->type, number);
    ValueFlags valueFlags = lhs.valueFlags | rhs.valueFlags;
    if (!isTracking()) [[likely]] {
      dst.set(bits, valueFlags | execution.options.floatValueFlags);
      return pc + 1;
    }
    Value result{.bits = bits, .valueFlags = valueFlags};
    enclose(result);
    return setTrackedResult(result);
  }

  /// Returns true if Vulkan rules apply and leave the handling of `number`
  /// unspecified.
  bool isIndefiniteOnVulkan(double number, ScalarType type) const {
    return rules == FloatRules::Vulkan &&
           (getVulkanValueFlags(number, type) & kIndefinite);
  }
  bool hasIndefiniteVulkanOperand() const {
    return isIndefiniteOnVulkan(a, operandType) ||
           isIndefiniteOnVulkan(b, operandType);
  }

  const Instruction *pc;
  Value &dst;
  const Value &lhs;
  const Value &rhs;
  ScalarType operandType;
  double a;
  double b;
  Execution &execution;
  FloatRules rules;

private:
  const Instruction *setTrackedResult(Value result) const {
    double number = decodeFloat(pc->type, result.bits);
    if (hasIndefiniteVulkanOperand())
      result.valueFlags |= kIndefinite;
    if (rules == FloatRules::Vulkan)
      result.valueFlags |= getVulkanValueFlags(number, pc->type);
    if (number != 0)
      result.valueFlags &= ~kUnspecifiedZeroSign;
    recordIfInexact(execution, result, pc->type);
    dst = result;
    return pc + 1;
  }
};

} // namespace redcheck::machine

#endif
