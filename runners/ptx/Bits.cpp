#include "machine/Execution.h"
#include "machine/IntegerOps.h"
#include "runners/ptx/Translator.h"

#include "llvm/Support/MathExtras.h"

namespace redcheck::runners::ptx {

using namespace machine;

static void translateNot(Translator &translator) {
  Type type = translator.consumeType();
  translator.emitTo(translator.getDestination(type), type.makeOp(xorInt),
                    translator.readSource(1, type),
                    translator.getConstant(getBitMask(type.getWidth())));
}

static Translator::Rule createShiftRule(Step *step) {
  return [step](Translator &translator) {
    Type type = translator.consumeType();
    translator.emitTo(translator.getDestination(type), type.makeOp(step),
                      translator.readSource(1, type),
                      translator.readSource(2, kU32));
  };
}

static Translator::Rule createBitCountRule(Step *step) {
  return [step](Translator &translator) {
    Type type = translator.consumeType();
    translator.emitTo(translator.getDestination(kU32), type.makeOp(step),
                      translator.readSource(1, type));
  };
}

/// Concatenates the first two source operands into a 64-bit value, with the
/// second in the high half.
static Reg concatenateSources(Translator &translator) {
  return translator.emit(kU64.makeOp(orInt), translator.readSource(1, kU32),
                         translator.emit(kU64.makeOp(shiftLeft),
                                         translator.readSource(2, kU32),
                                         translator.getConstant(32)));
}

static void translateFunnelShift(Translator &translator) {
  translator.consumeQualifier("b32");
  bool isLeftShift = translator.consumeOneOf({"l", "r"}) == "l";
  bool isClamped = translator.consumeOneOf({"clamp", "wrap"}) == "clamp";
  Reg amount = translator.emit(kU32.makeOp(isClamped ? minInt : andInt),
                               translator.readSource(3, kU32),
                               translator.getConstant(isClamped ? 32 : 31));
  if (isLeftShift)
    amount = translator.emit(kU32.makeOp(subInt), translator.getConstant(32),
                             amount);
  translator.emitTo(translator.getDestination(kU32),
                    resize(ScalarType::I64, ScalarType::I32),
                    translator.emit(kU64.makeOp(shiftRight),
                                    concatenateSources(translator), amount));
}

static Reg readLowByte(Translator &translator, size_t index) {
  return translator.emit(kU32.makeOp(andInt),
                         translator.readSource(index, kU32),
                         translator.getConstant(0xFF));
}

static const Instruction *extractBitField(const Instruction *pc, Value *regs,
                                          Thread &) {
  unsigned width = getBitWidth(pc->type);
  uint64_t value = regs[pc->a].bits;
  uint64_t start = std::min<uint64_t>(regs[pc->b].bits, width);
  uint64_t length = regs[pc->c].bits;
  uint64_t extractedLength = std::min(length, width - start);
  uint64_t mask = extractedLength ? getBitMask(extractedLength) : 0;
  uint64_t field = extractedLength ? value >> start & mask : 0;
  if (!(pc->flags & kUnsigned) && length &&
      (value >> (start + extractedLength - 1) & 1))
    field |= ~mask;
  regs[pc->dst].set(field & getBitMask(width), regs[pc->a].valueFlags |
                                                   regs[pc->b].valueFlags |
                                                   regs[pc->c].valueFlags);
  return pc + 1;
}

static void translateBitFieldExtract(Translator &translator) {
  Type type = translator.consumeType();
  translator.emitTo(translator.getDestination(type),
                    type.makeOp(extractBitField),
                    translator.readSource(1, type), readLowByte(translator, 2),
                    readLowByte(translator, 3));
}

static void translateBitFieldInsert(Translator &translator) {
  Type type = translator.consumeType();
  Reg start = readLowByte(translator, 3);
  Reg lowMask = translator.emit(type.makeOp(subInt),
                                translator.emit(type.makeOp(shiftLeft),
                                                translator.getConstant(1),
                                                readLowByte(translator, 4)),
                                translator.getConstant(1));
  Reg mask = translator.emit(type.makeOp(shiftLeft), lowMask, start);
  Reg base = translator.readSource(2, type);
  Reg difference =
      translator.emit(type.makeOp(xorInt), base,
                      translator.emit(type.makeOp(shiftLeft),
                                      translator.readSource(1, type), start));
  translator.emitTo(translator.getDestination(type), type.makeOp(xorInt), base,
                    translator.emit(type.makeOp(andInt), difference, mask));
}

/// Selects bytes of the register pair (a, b) by the nibbles of c. A register
/// that no nibble selects may be undefined, so its flags are not propagated.
static const Instruction *permuteBytes(const Instruction *pc, Value *regs,
                                       Thread &) {
  uint64_t result = 0;
  ValueFlags valueFlags = regs[pc->c].valueFlags;
  for (unsigned byteIndex = 0; byteIndex < 4; ++byteIndex) {
    uint64_t selector = regs[pc->c].bits >> (4 * byteIndex);
    const Value &source = regs[selector & 4 ? pc->b : pc->a];
    uint64_t selectedByte = source.bits >> (8 * (selector & 3)) & 0xFF;
    if (selector & 8)
      selectedByte = selectedByte & 0x80 ? 0xFF : 0;
    result |= selectedByte << (8 * byteIndex);
    valueFlags |= source.valueFlags;
  }
  regs[pc->dst].set(result, valueFlags);
  return pc + 1;
}

static void translatePermute(Translator &translator) {
  translator.consumeQualifier("b32");
  translator.emitTo(translator.getDestination(kU32), {permuteBytes},
                    translator.readSource(1, kU32),
                    translator.readSource(2, kU32),
                    translator.readSource(3, kU32));
}

static const Instruction *reverseBits(const Instruction *pc, Value *regs,
                                      Thread &) {
  regs[pc->dst].set(llvm::reverseBits(regs[pc->a].bits) >>
                        (64 - getBitWidth(pc->type)),
                    regs[pc->a].valueFlags);
  return pc + 1;
}

void addBitRules(Translator::RuleTable &rules) {
  rules["not"] = translateNot;
  rules["shl"] = createShiftRule(shiftLeft);
  rules["shr"] = createShiftRule(shiftRight);
  rules["shf"] = translateFunnelShift;
  rules["popc"] = createBitCountRule(countOnes);
  rules["clz"] = createBitCountRule(countLeadingZeros);
  rules["bfe"] = translateBitFieldExtract;
  rules["bfi"] = translateBitFieldInsert;
  rules["prmt"] = translatePermute;
  rules["brev"] = [](Translator &translator) {
    Type type = translator.consumeType();
    translator.emitTo(translator.getDestination(type), type.makeOp(reverseBits),
                      translator.readSource(1, type));
  };
}

} // namespace redcheck::runners::ptx
