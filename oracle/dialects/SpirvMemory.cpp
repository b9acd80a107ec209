#include "machine/Comparisons.h"
#include "machine/ControlOps.h"
#include "machine/FenceOps.h"
#include "machine/GridOps.h"
#include "machine/IntegerOps.h"
#include "machine/MemoryOps.h"
#include "oracle/Combiners.h"
#include "oracle/OpTable.h"
#include "oracle/dialects/SpirvFences.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace redcheck::oracle {

using machine::Coordinate;

static Type getSpirvPointeeType(Type pointer) {
  return cast<spirv::PointerType>(pointer).getPointeeType();
}

static uint64_t getSpirvTypeSize(Translator &translator, Type type);

/// Returns the byte offset of `member` in `type`. Members are packed if `type`
/// has no explicit offsets.
static uint64_t getStructMemberOffset(Translator &translator,
                                      spirv::StructType type, unsigned member) {
  if (type.hasOffset())
    return type.getMemberOffset(member);
  return member
             ? getStructMemberOffset(translator, type, member - 1) +
                   getSpirvTypeSize(translator, type.getElementType(member - 1))
             : 0;
}

static uint64_t getElementStride(Translator &translator,
                                 spirv::CompositeType type) {
  unsigned stride = 0;
  if (auto array = dyn_cast<spirv::ArrayType>(type))
    stride = array.getArrayStride();
  if (auto array = dyn_cast<spirv::RuntimeArrayType>(type))
    stride = array.getArrayStride();
  return stride ? stride : getSpirvTypeSize(translator, type.getElementType(0));
}

static uint64_t getSpirvTypeSize(Translator &translator, Type type) {
  if (auto structType = dyn_cast<spirv::StructType>(type)) {
    unsigned last = structType.getNumElements() - 1;
    return structType.getNumElements()
               ? getStructMemberOffset(translator, structType, last) +
                     getSpirvTypeSize(translator,
                                      structType.getElementType(last))
               : 0;
  }
  if (auto array = dyn_cast<spirv::ArrayType>(type))
    return array.getNumElements() * getElementStride(translator, array);
  return translator.countRegisters(type) *
         getByteWidth(translator.getScalarType(type));
}

static spirv::GlobalVariableOp lookupGlobalVariable(Translator &translator,
                                                    Value pointer) {
  auto addressOp = pointer.getDefiningOp<spirv::AddressOfOp>();
  if (!addressOp)
    return nullptr;
  return translator.symbols.lookupNearestSymbolFrom<spirv::GlobalVariableOp>(
      addressOp, addressOp.getVariableAttr());
}

static StringRef getBuiltInName(spirv::GlobalVariableOp global) {
  return global ? global.getBuiltIn().value_or("") : "";
}

static bool isOnlyLoadedAndStored(Value pointer) {
  return llvm::all_of(pointer.getUses(), [](OpOperand &use) {
    return isa<spirv::LoadOp, spirv::StoreOp>(use.getOwner()) &&
           use.getOperandNumber() == 0;
  });
}

/// Returns true if the registers of `pointer` hold the pointee instead of an
/// address. This applies to built-ins and to scalar or vector local variables
/// that are only loaded and stored.
static bool isPromotedToRegisters(Translator &translator, Value pointer) {
  spirv::GlobalVariableOp global = lookupGlobalVariable(translator, pointer);
  bool isLocal = pointer.getDefiningOp<spirv::VariableOp>() &&
                 isa<IntegerType, FloatType, VectorType>(
                     getSpirvPointeeType(pointer.getType()));
  return (isLocal || !getBuiltInName(global).empty()) &&
         isOnlyLoadedAndStored(pointer);
}

static void emitBuiltInRead(Translator &translator, spirv::AddressOfOp op,
                            StringRef name) {
  using enum Coordinate;
  auto coordinate = llvm::StringSwitch<std::optional<Coordinate>>(name)
                        .Case("LocalInvocationId", ThreadId)
                        .Case("WorkgroupId", BlockId)
                        .Case("WorkgroupSize", BlockSize)
                        .Case("NumWorkgroups", GridSize)
                        .Case("GlobalInvocationId", GlobalId)
                        .Case("LocalInvocationIndex", LinearThreadId)
                        .Case("SubgroupLocalInvocationId", LaneId)
                        .Case("SubgroupId", SubgroupId)
                        .Case("SubgroupSize", SubgroupSize)
                        .Case("NumSubgroups", SubgroupCount)
                        .Default(std::nullopt);
  if (!coordinate || !isOnlyLoadedAndStored(op))
    translator.throwUnsupported("unsupported use of the built-in " + name);
  size_t laneCount =
      translator.countRegisters(getSpirvPointeeType(op.getType()));
  Reg firstReg = translator.createRegisters(laneCount);
  for (size_t lane : llvm::seq(laneCount))
    translator.emitTo(firstReg + lane, readCoordinate(*coordinate, lane));
  translator.defineAlias(op, firstReg);
}

static void translateAddressOf(Translator &translator, spirv::AddressOfOp op) {
  spirv::GlobalVariableOp global = lookupGlobalVariable(translator, op);
  if (StringRef name = getBuiltInName(global); !name.empty())
    return emitBuiltInRead(translator, op, name);
  if (global.storageClass() == spirv::StorageClass::Workgroup)
    return translator.defineAlias(
        op, translator.emitWorkgroupArray(
                global.getOperation(), ScalarType::I8,
                translator.getConstant(getSpirvTypeSize(
                    translator, getSpirvPointeeType(op.getType())))));
  std::optional<uint32_t> binding = global.getBinding();
  if (!binding || global.getDescriptorSet().value_or(0) != 0)
    translator.throwUnsupported(
        "the global variable has no binding in descriptor set 0");
  Reg &address = translator.bindings[*binding];
  address = address ? address : translator.createRegisters();
  translator.defineAlias(op, address);
}

static void emitPointerStore(Translator &translator, Value pointer,
                             Value value) {
  size_t laneCount = translator.countRegisters(value.getType());
  if (isPromotedToRegisters(translator, pointer))
    return translator.copy(translator.getReg(pointer), translator.getReg(value),
                           laneCount);
  ScalarType type = translator.getScalarType(value);
  for (size_t lane : llvm::seq(laneCount)) {
    auto byteOffset = int32_t(lane * getByteWidth(type));
    translator.emitWithoutResult(
        machine::store(type, byteOffset, machine::kHardwareSemantics),
        translator.getReg(pointer),
        emitOrderingCheck(translator, machine::checkStoreOrdering, pointer,
                          byteOffset, translator.getReg(value) + lane));
  }
}

static void translateVariable(Translator &translator, spirv::VariableOp op) {
  Type type = getSpirvPointeeType(op.getType());
  if (isPromotedToRegisters(translator, op)) {
    size_t laneCount = translator.countRegisters(type);
    Reg contents = translator.createRegisters(laneCount);
    translator.copy(contents, translator.createRegisters(laneCount), laneCount);
    translator.defineAlias(op, contents);
  } else {
    translator.emitTo(
        translator.defineValue(op), {machine::allocateStack, ScalarType::I8},
        translator.getConstant(getSpirvTypeSize(translator, type)));
  }
  if (op.getInitializer())
    emitPointerStore(translator, op, op.getInitializer());
}

static void translateAccessChain(Translator &translator,
                                 spirv::AccessChainOp op) {
  Reg address = translator.getReg(op.getBasePtr());
  Type type = getSpirvPointeeType(op.getBasePtr().getType());
  for (Value index : op.getIndices()) {
    Reg offset = 0;
    if (auto structType = dyn_cast<spirv::StructType>(type)) {
      auto member = unsigned(
          cast<IntegerAttr>(index.getDefiningOp<spirv::ConstantOp>().getValue())
              .getValue()
              .getZExtValue());
      offset = translator.getConstant(
          getStructMemberOffset(translator, structType, member));
      type = structType.getElementType(member);
    } else {
      auto array = cast<spirv::CompositeType>(type);
      Reg extendedIndex = translator.emit(
          machine::resize(translator.getScalarType(index), ScalarType::I64),
          translator.getReg(index));
      offset = translator.emit(
          {machine::mulInt}, extendedIndex,
          translator.getConstant(getElementStride(translator, array)));
      type = array.getElementType(0);
    }
    address = translator.emit({machine::addInt}, address, offset);
  }
  translator.defineAlias(op, address);
}

static void translateSpirvLoad(Translator &translator, spirv::LoadOp op) {
  size_t laneCount = translator.countRegisters(op.getType());
  Reg dst = translator.defineValue(op);
  if (isPromotedToRegisters(translator, op.getPtr()))
    return translator.copy(dst, translator.getReg(op.getPtr()), laneCount);
  ScalarType type = translator.getScalarType(op.getType());
  for (size_t lane : llvm::seq(laneCount)) {
    auto byteOffset = int32_t(lane * getByteWidth(type));
    translator.emitTo(
        dst + lane,
        machine::load(type, byteOffset, machine::kHardwareSemantics),
        translator.getReg(op.getPtr()));
    translator.copy(dst + lane,
                    emitOrderingCheck(translator, machine::checkLoadOrdering,
                                      op.getPtr(), byteOffset, dst + lane));
  }
}

static void translateSpirvStore(Translator &translator, spirv::StoreOp op) {
  emitPointerStore(translator, op.getPtr(), op.getValue());
}

static void translateSpirvAtomic(Translator &translator, Operation *op,
                                 machine::Combiner atomicId,
                                 function_ref<Reg(Reg)> emitUpdate) {
  Value result = op->getResult(0);
  translator.defineAlias(
      result, emitAtomic(translator, translator.getScalarType(result),
                         translator.getReg(op->getOperand(0)), atomicId,
                         !result.use_empty(), emitUpdate));
}

static void translateCompareExchange(Translator &translator,
                                     spirv::AtomicCompareExchangeOp op) {
  translateSpirvAtomic(
      translator, op, machine::kCompareAndSwap, [&](Reg oldValue) {
        Reg isEqual =
            translator.emit(machine::getIntegerComparison(
                                "eq", translator.getScalarType(op.getType())),
                            oldValue, translator.getReg(op.getComparator()));
        return translator.emit({machine::select}, isEqual,
                               translator.getReg(op.getValue()), oldValue);
      });
}

static void translateExchange(Translator &translator,
                              spirv::AtomicExchangeOp op) {
  translateSpirvAtomic(translator, op, machine::kNonCommutingCombiner,
                       [&](Reg) { return translator.getReg(op.getValue()); });
}

void addSpirvMemoryOps(OpTable &table) {
  table.add(translateAddressOf);
  table.add(translateVariable);
  table.add(translateAccessChain);
  table.add(translateSpirvLoad);
  table.add(translateSpirvStore);
  table.add(translateCompareExchange);
  table.add(translateExchange);
  for (auto [name, step] : {std::pair("spirv.AtomicISub", &machine::subInt),
                            {"spirv.AtomicIDecrement", machine::subInt},
                            {"spirv.AtomicIIncrement", machine::addInt}})
    table.add(name, [step](Translator &translator, Operation *op) {
      ScalarType type = translator.getScalarType(op->getResult(0));
      Reg amount = op->getNumOperands() > 1
                       ? translator.getReg(op->getOperand(1))
                       : translator.getConstant(1);
      translateSpirvAtomic(
          translator, op,
          NamedCombiner::lookupKind(translator, "add", type).atomicId,
          [&](Reg oldValue) {
            return translator.emit({step, type}, oldValue, amount);
          });
    });
  for (auto [name, kind] :
       std::initializer_list<std::pair<StringRef, StringRef>>{
           {"AtomicIAdd", "add"},
           {"EXT.AtomicFAdd", "add"},
           {"AtomicSMin", "minsi"},
           {"AtomicSMax", "maxsi"},
           {"AtomicUMin", "minui"},
           {"AtomicUMax", "maxui"},
           {"AtomicAnd", "and"},
           {"AtomicOr", "or"},
           {"AtomicXor", "xor"}})
    table.add(
        "spirv." + name.str(), [kind](Translator &translator, Operation *op) {
          auto combiner = NamedCombiner::lookupKind(
              translator, kind, translator.getScalarType(op->getResult(0)));
          translateSpirvAtomic(
              translator, op, combiner.atomicId, [&](Reg oldValue) {
                return translator.emit(combiner.op, oldValue,
                                       translator.getReg(op->getOperand(1)));
              });
        });
}

} // namespace redcheck::oracle
