#include "machine/Comparisons.h"
#include "machine/ControlOps.h"
#include "machine/FloatOps.h"
#include "machine/IntegerOps.h"
#include "machine/MemoryOps.h"
#include "runners/ptx/Translator.h"

#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace redcheck::runners::ptx {

using namespace machine;

static constexpr Flags kAccessFlags = kHardwareSemantics | kAligned;

/// Consumes the state space, memory ordering and scope qualifiers. A VM address
/// identifies its allocation, so all state spaces are treated identically.
static void consumeMemoryQualifiers(Translator &translator) {
  translator.consumeOneOf({"global", "shared", "shared::cta", "local"});
  translator.consumeOneOf(
      {"weak", "volatile", "relaxed", "acquire", "release", "acq_rel"});
  translator.consumeOneOf({"cta", "gpu", "sys"});
}

/// Returns the element type when `packedType` is split into `elementCount`
/// elements.
static Type getPackedElementType(Translator &translator, Type packedType,
                                 size_t elementCount) {
  if (packedType.getWidth() < 16 * elementCount ||
      !llvm::is_contained({2U, 4U}, elementCount))
    translator.reportUnsupported();
  return {getIntegerScalarType(packedType.getWidth() / elementCount)};
}

static void translateMove(Translator &translator) {
  Type type = translator.consumeType();
  const Operand &destination = translator.getOperand(0);
  const Operand &source = translator.getOperand(1);
  if (destination.form == Operand::Form::Vector) {
    Type elementType =
        getPackedElementType(translator, type, destination.parts.size());
    for (auto [index, name] : llvm::enumerate(destination.parts))
      translator.emitTo(
          translator.getDestination(name, elementType),
          resize(ScalarType::I64, elementType.scalar),
          translator.emit(
              kU64.makeOp(shiftRight), translator.readSource(1, type),
              translator.getConstant(index * elementType.getWidth())));
    return;
  }
  if (source.form != Operand::Form::Vector)
    return translator.copy(translator.getDestination(type),
                           translator.readSource(1, type));
  Type elementType =
      getPackedElementType(translator, type, source.parts.size());
  Reg packed = translator.getConstant(0);
  for (auto [index, name] : llvm::enumerate(source.parts))
    packed = translator.emit(
        kU64.makeOp(orInt), packed,
        translator.emit(
            kU64.makeOp(shiftLeft), translator.readSource(name, elementType),
            translator.getConstant(index * elementType.getWidth())));
  translator.copy(translator.getDestination(type), packed);
}

static void translateConvertAddress(Translator &translator) {
  translator.consumeQualifier("to");
  consumeMemoryQualifiers(translator);
  translator.consumeQualifier("u64");
  translator.copy(translator.getDestination(kU64),
                  translator.readSource(1, kU64));
}

static Reg computeAddress(Translator &translator, const Operand &address) {
  if (address.form != Operand::Form::Address)
    translator.reportUnsupported();
  Reg base = translator.readSource(address.parts[0], kU64);
  return address.offset
             ? translator.emit(kU64.makeOp(addInt), base,
                               translator.getConstant(address.offset))
             : base;
}

/// Emits a check that a vector access is aligned to its total size.
static void emitVectorAlignmentCheck(Translator &translator, Reg address,
                                     Type type, size_t laneCount) {
  if (laneCount > 1)
    translator.emitWithoutResult(
        {.run = checkAlignment,
         .imm = int32_t(laneCount * getByteWidth(type.scalar))},
        address);
}

static void translateLoad(Translator &translator) {
  Type type = translator.consumeType();
  const Operand &destination = translator.getOperand(0);
  if (translator.consumeQualifier("param"))
    return translator.writeDestination(
        destination.parts[0],
        translator.emit(
            resize(ScalarType::I64, getIntegerScalarType(type.getWidth())),
            translator.getParameter(translator.getOperand(1))),
        type);
  consumeMemoryQualifiers(translator);
  translator.consumeQualifier("nc");
  translator.consumeOneOf({"v2", "v4"});
  Reg address = computeAddress(translator, translator.getOperand(1));
  emitVectorAlignmentCheck(translator, address, type, destination.parts.size());
  if (destination.parts.size() == 1 &&
      translator.getRegisterWidth(destination.parts[0]) == type.getWidth())
    return translator.emitTo(
        translator.getDestination(destination.parts[0], type),
        load(type.scalar, 0, kAccessFlags), address);
  // A destination may be the address register, so emit all loads before any
  // write.
  llvm::SmallVector<Reg, 4> values;
  for (size_t index = 0; index < destination.parts.size(); ++index)
    values.push_back(translator.emit(
        load(type.scalar, int32_t(index * getByteWidth(type.scalar)),
             kAccessFlags),
        address));
  for (auto [name, value] : llvm::zip_equal(destination.parts, values))
    translator.writeDestination(name, value, type);
}

static void translateStore(Translator &translator) {
  Type type = translator.consumeType();
  // Parameters are stored only before a call. Ignore the store, so that the
  // error is reported for the call and names the callee.
  if (translator.consumeQualifier("param"))
    return;
  consumeMemoryQualifiers(translator);
  translator.consumeOneOf({"v2", "v4"});
  Reg address = computeAddress(translator, translator.getOperand(0));
  const Operand &source = translator.getOperand(1);
  emitVectorAlignmentCheck(translator, address, type, source.parts.size());
  for (auto [index, name] : llvm::enumerate(source.parts))
    translator.emitWithoutResult(
        store(type.scalar, int32_t(index * getByteWidth(type.scalar)),
              kAccessFlags),
        address, translator.readSource(name, type, source.isNegated));
}

/// Translates `atom`, or `red` if `hasResult` is false.
static void translateAtomic(Translator &translator, bool hasResult) {
  Type type = translator.consumeType();
  bool isGlobal = !translator.consumeQualifier("shared");
  consumeMemoryQualifiers(translator);
  translator.consumeQualifier("noftz");
  static constexpr auto kCommutativeOps =
      std::to_array<std::pair<StringRef, Step *>>({{"add", addInt},
                                                   {"min", minInt},
                                                   {"max", maxInt},
                                                   {"and", andInt},
                                                   {"or", orInt},
                                                   {"xor", xorInt}});
  Reg value = translator.readSource(hasResult + 1, type);
  Combiner combiner = kNonCommutingCombiner;
  std::function<Reg(Reg)> update;
  if (translator.consumeQualifier("exch")) {
    update = [&](Reg) { return value; };
  } else if (translator.consumeQualifier("cas")) {
    combiner = kCompareAndSwap;
    update = [&](Reg oldValue) {
      return translator.emit(
          {machine::select},
          translator.emit(getIntegerComparison("eq", type.scalar), oldValue,
                          value),
          translator.readSource(hasResult + 2, type), oldValue);
    };
  } else if (isFloat(type.scalar) && translator.consumeQualifier("add")) {
    // On global memory, the f32 form flushes subnormal operands and results.
    update = [&](Reg oldValue) {
      auto flushIfNeeded = [&](Reg reg) {
        return isGlobal && type.scalar == ScalarType::F32
                   ? translator.emit({flushSubnormal, type.scalar}, reg)
                   : reg;
      };
      return flushIfNeeded(translator.emit({addFloat, type.scalar},
                                           flushIfNeeded(oldValue),
                                           flushIfNeeded(value)));
    };
  }
  for (auto [name, step] : kCommutativeOps)
    if (!update && !isFloat(type.scalar) && translator.consumeQualifier(name))
      update = [&, step](Reg oldValue) {
        return translator.emit(type.makeOp(step), oldValue, value);
      };
  if (!update)
    translator.reportUnsupported();
  bool isResultUsed =
      hasResult && translator.isRegisterRead(translator.getOperand(0).parts[0]);
  Reg oldValue =
      emitAtomic(translator, type.scalar,
                 computeAddress(translator, translator.getOperand(hasResult)),
                 combiner, isResultUsed, update, kAccessFlags);
  if (hasResult)
    translator.copy(translator.getDestination(type), oldValue);
}

void addDataRules(Translator::RuleTable &rules) {
  rules["mov"] = translateMove;
  rules["cvta"] = translateConvertAddress;
  rules["ld"] = translateLoad;
  rules["st"] = translateStore;
  rules["atom"] = [](Translator &translator) {
    translateAtomic(translator, /*hasResult=*/true);
  };
  rules["red"] = [](Translator &translator) {
    translateAtomic(translator, /*hasResult=*/false);
  };
  // Fences emit no code, because the VM's memory is sequentially consistent.
  rules["fence"] = rules["membar"] = [](Translator &translator) {
    consumeMemoryQualifiers(translator);
    translator.consumeOneOf({"sc", "gl"});
  };
}

} // namespace redcheck::runners::ptx
