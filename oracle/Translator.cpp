#include "oracle/Translator.h"

#include "machine/ControlOps.h"
#include "machine/GridOps.h"
#include "machine/MemoryOps.h"
#include "oracle/Descriptor.h"
#include "oracle/Limits.h"
#include "oracle/OpTable.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace redcheck::oracle {

void Translator::throwUnsupported(const Twine &message) const {
  throw UnsupportedError{(location.format() + ": " + message).str()};
}

ScalarType Translator::getScalarType(Type type) const {
  Type element = getElementTypeOrSelf(type);
  if (element.isIndex())
    return ScalarType::Index;
  if (auto integer = dyn_cast<IntegerType>(element))
    if (llvm::is_contained({1U, 8U, 16U, 32U, 64U}, integer.getWidth()))
      return getIntegerScalarType(integer.getWidth());
  if (element.isF32())
    return ScalarType::F32;
  if (element.isF64())
    return ScalarType::F64;
  if (element.isF16())
    return ScalarType::F16;
  if (element.isBF16())
    return ScalarType::BF16;
  throwUnsupported("the interpreter does not support type " +
                   debugString(type));
}

size_t Translator::countRegisters(Type type) const {
  if (isa<gpu::AsyncTokenType>(type))
    return 0;
  if (isa<spirv::PointerType>(type))
    return 1;
  getScalarType(type);
  if (!isa<ShapedType>(type))
    return 1;
  if (isa<UnrankedMemRefType>(type))
    return Descriptor::countRegisters(kMaxUnrankedRank);
  if (auto memref = dyn_cast<MemRefType>(type); memref && memref.isStrided())
    return Descriptor::countRegisters(memref.getRank());
  if (auto vector = dyn_cast<VectorType>(type);
      vector && !vector.isScalable() && vector.getNumElements() <= kMaxLanes)
    return vector.getNumElements();
  throwUnsupported("the interpreter does not support type " +
                   debugString(type));
}

ValueType Translator::getValueType(Type type) const {
  static_assert(kDynamic == ShapedType::kDynamic);
  countRegisters(type);
  ValueType valueType{.type = getScalarType(type),
                      .isMemRef = isa<BaseMemRefType>(type),
                      .isRanked = !isa<UnrankedMemRefType>(type)};
  if (auto shaped = dyn_cast<ShapedType>(type); shaped && valueType.isRanked)
    valueType.shape = shaped.getShape().vec();
  // MLIR computes unreliable strides for an identity layout with a zero-sized
  // dimension.
  if (auto memref = dyn_cast<MemRefType>(type);
      memref && !(memref.getLayout().isIdentity() &&
                  llvm::is_contained(valueType.shape, 0))) {
    auto [strides, offset] = memref.getStridesAndOffset();
    valueType.strides.assign(strides.begin(), strides.end());
    valueType.offset = offset;
    valueType.hasIdentityLayout = memref.getLayout().isIdentity();
  }
  return valueType;
}

Reg Translator::getReg(Value value) {
  if (auto it = valueRegs.find(value); it != valueRegs.end())
    return it->second;
  forwardReferences.insert(value);
  return valueRegs[value] = createRegisters(countRegisters(value.getType()));
}

Reg Translator::getReg(OpFoldResult index) {
  if (auto value = dyn_cast<Value>(index))
    return getReg(value);
  return getConstant(cast<IntegerAttr>(cast<Attribute>(index)).getInt());
}

Reg Translator::defineValue(Value value) {
  if (forwardReferences.erase(value))
    return valueRegs[value];
  return valueRegs[value] = createRegisters(countRegisters(value.getType()));
}

void Translator::defineAlias(Value value, Reg source) {
  size_t count = countRegisters(value.getType());
  if (forwardReferences.erase(value))
    copy(valueRegs[value], source, count);
  else
    valueRegs[value] = source;
}

void Translator::defineFromRegs(Value value, ArrayRef<Reg> sources) {
  if (sources.size() == 1)
    return defineAlias(value, sources.front());
  Reg firstReg = defineValue(value);
  for (auto [offset, source] : llvm::enumerate(sources))
    copy(firstReg + offset, source);
}

void Translator::appendRegisters(SmallVectorImpl<Reg> &result, Reg firstReg,
                                 Type type) const {
  llvm::append_range(result,
                     llvm::seq<Reg>(firstReg, firstReg + countRegisters(type)));
}

void Translator::assignValues(ValueRange targets, ValueRange sources) {
  Regs targetRegs;
  Regs sourceRegs;
  for (auto [target, source] : llvm::zip_equal(targets, sources)) {
    appendRegisters(targetRegs, getReg(target), source.getType());
    appendRegisters(sourceRegs, getReg(source), source.getType());
  }
  emitParallelCopy(targetRegs, sourceRegs);
}

static Regs getLaneOperands(const Regs &firstRegs, ValueRange operands,
                            size_t lane) {
  Regs regs = firstRegs;
  for (auto [reg, operand] : llvm::zip_equal(regs, operands))
    reg += operand.getType().isIntOrIndexOrFloat() ? 0 : lane;
  return regs;
}

void Translator::emitElementwise(Value result, Op op, ValueRange operands) {
  Regs firstRegs = getRegs(operands);
  Reg dst = defineValue(result);
  for (size_t lane : llvm::seq(countRegisters(result.getType()))) {
    Regs laneOperands = getLaneOperands(firstRegs, operands, lane);
    laneOperands.resize(3);
    emitTo(dst + lane, op, laneOperands[0], laneOperands[1], laneOperands[2]);
  }
}

void Translator::emitElementwise(Value result, ValueRange operands,
                                 function_ref<Reg(const Regs &)> emitLane) {
  Regs firstRegs = getRegs(operands);
  Regs lanes;
  for (size_t index : llvm::seq(countRegisters(result.getType())))
    lanes.push_back(emitLane(getLaneOperands(firstRegs, operands, index)));
  defineFromRegs(result, lanes);
}

Buffer Translator::convertConstant(Attribute constant) const {
  if (auto integer = dyn_cast<IntegerAttr>(constant)) {
    ScalarType type = getScalarType(integer.getType());
    return Buffer::createScalar(type, integer.getValue().getZExtValue());
  }
  if (auto floatValue = dyn_cast<FloatAttr>(constant)) {
    ScalarType type = getScalarType(floatValue.getType());
    return Buffer::createScalar(
        type, floatValue.getValue().bitcastToAPInt().getZExtValue());
  }
  auto elements = dyn_cast<ElementsAttr>(constant);
  if (!elements)
    throwUnsupported(
        "the constant is not an integer, float or elements attribute");
  ShapedType type = elements.getShapedType();
  ScalarType elementType = getScalarType(type);
  if (uint64_t(type.getNumElements()) >
      machine::kMemoryLimit / getByteWidth(elementType))
    throwUnsupported("the size of the constant exceeds the memory limit");
  Buffer buffer = Buffer::createZeroed(elementType, type.getShape().vec());
  size_t index = 0;
  if (auto integers = elements.tryGetValues<APInt>())
    for (const APInt &integer : *integers)
      buffer.set(index++, integer.getZExtValue());
  else if (auto floatValues = elements.tryGetValues<APFloat>())
    for (const APFloat &floatValue : *floatValues)
      buffer.set(index++, floatValue.bitcastToAPInt().getZExtValue());
  else
    throwUnsupported("the elements of the constant are not integers or floats");
  return buffer;
}

void Translator::defineConstant(Value result, Attribute attribute) {
  Reg firstReg = defineValue(result);
  Buffer lanes = convertConstant(attribute);
  if (lanes.size() != countRegisters(result.getType()))
    throwUnsupported(
        "the element count of the constant does not match its result type");
  for (size_t lane : llvm::seq(lanes.size()))
    initialize(firstReg + lane, lanes.get(lane));
}

void Translator::emitAssert(Reg condition, std::string message,
                            FailureKind kind) {
  Label successLabel = createLabel();
  emitJump(successLabel, {machine::jumpIf}, condition);
  emitNative([message = std::move(message), kind](machine::Value *,
                                                  machine::Thread &thread) {
    return thread.failAtCurrentPc(message, kind);
  });
  bind(successLabel);
}

static machine::SourceLocation getSourceLocation(Operation *op) {
  machine::SourceLocation location{op->getName().getStringRef()};
  auto fileLoc = dyn_cast<FileLineColLoc>(op->getLoc());
  if (!fileLoc && !isa<UnknownLoc>(op->getLoc()))
    fileLoc = op->getLoc()->findInstanceOf<FileLineColLoc>();
  if (fileLoc) {
    location.line = fileLoc.getLine();
    location.column = fileLoc.getColumn();
  }
  return location;
}

void Translator::translateOp(Operation *op) {
  llvm::SaveAndRestore locationScope(location, getSourceLocation(op));
  llvm::SaveAndRestore depthScope(nestingDepth, nestingDepth + 1);
  const OpTable::Rule *rule = OpTable::get().findRule(op);
  if (!rule)
    throwUnsupported("the interpreter does not support this op");
  if (nestingDepth > kMaxNestingDepth)
    throwUnsupported("the nesting depth of regions and calls exceeds " +
                     Twine(kMaxNestingDepth));
  if (getInstructionCount() + getRegisterCount() > kMaxProgramSize)
    throwUnsupported("the function is too large to interpret");
  (*rule)(*this, op);
  if (options.requireNarrowIndex)
    checkNarrowIndex(op);
}

void Translator::checkNarrowIndex(Operation *op) {
  StringRef name = op->getName().getStringRef();
  bool isUnsigned = name.ends_with("ui") || name.ends_with("u");
  auto emitRangeCheck = [&](Value value, int64_t minValue) {
    if (!value.getType().isIndex())
      return;
    emitNative([indexReg = getReg(value), minValue](machine::Value *regs,
                                                    machine::Thread &thread) {
      auto indexValue = int64_t(regs[indexReg].bits);
      return regs[indexReg].valueFlags ||
             (indexValue >= minValue && indexValue <= INT32_MAX) ||
             thread.failAtCurrentPc("needs a 64-bit index",
                                    FailureKind::Unsupported);
    });
  };
  for (Value operand : op->getOperands())
    emitRangeCheck(operand, isUnsigned ? 0 : INT32_MIN);
  for (Value result : op->getResults())
    emitRangeCheck(result, INT32_MIN);
}

OperandRange Translator::translateBlockBody(Block &block) {
  for (Operation &op : block.without_terminator())
    translateOp(&op);
  return block.getTerminator()->getOperands();
}

void Translator::translateRegion(Region &region, ValueRange results) {
  Label exitLabel = createLabel();
  DominanceInfo dominance;
  for (Block &block : region)
    blockLabels[&block] = createLabel();
  for (Block &block : region) {
    bind(blockLabels[&block]);
    OperandRange yielded = translateBlockBody(block);
    Operation *terminator = block.getTerminator();
    // Each back edge counts as a loop. Its nesting depth is not analysed.
    if (options.shouldRecordLoops &&
        llvm::any_of(block.getSuccessors(), [&](Block *successor) {
          return dominance.dominates(successor, &block);
        }))
      recordLoop(loopCount);
    if (terminator->hasSuccessors() || OpTable::get().findRule(terminator)) {
      translateOp(terminator);
      continue;
    }
    if (yielded.size() != results.size())
      throwUnsupported("unsupported terminator " +
                       terminator->getName().getStringRef());
    assignValues(results, yielded);
    if (&block != &region.back())
      jumpTo(exitLabel);
  }
  bind(exitLabel);
}

void Translator::recordLoop(unsigned previousLoopCount) {
  if (options.shouldRecordLoops && loopCount == previousLoopCount)
    emitWithoutResult(
        {.run = machine::recordLoop, .imm = int32_t(loopCount++)});
}

void Translator::emitBranch(Block *target, ValueRange operands) {
  assignValues(target->getArguments(), operands);
  jumpTo(blockLabels[target]);
}

static bool allocatesOnStack(Region &region) {
  return llvm::any_of(region.getOps(), [](Operation &op) {
    return isa<memref::AllocaOp>(op) ||
           (!op.hasTrait<OpTrait::AutomaticAllocationScope>() &&
            llvm::any_of(op.getRegions(), allocatesOnStack));
  });
}

void Translator::emitStackScope(Region &region, function_ref<void()> emitBody) {
  if (!allocatesOnStack(region))
    return emitBody();
  Reg stackMark = emit({machine::markStack});
  emitBody();
  emitWithoutResult({machine::releaseStack}, stackMark);
}

Regs Translator::emitCall(FunctionOpInterface function,
                          function_ref<void()> emitPrologue) {
  auto [it, isNew] = functions.try_emplace(function);
  Function &callee = it->second;
  if (isNew) {
    callee = {createLabel(), createLabel(), createRegisters(), {}, false};
    for (Type type : function.getResultTypes())
      callee.results.push_back(createRegisters(countRegisters(type)));
    llvm::SaveAndRestore functionScope(currentFunction, &callee);
    Label skipLabel = createLabel();
    jumpTo(skipLabel);
    bind(callee.entry);
    emitPrologue();
    emitStackScope(function.getFunctionBody(), [&] {
      translateRegion(function.getFunctionBody());
      bind(callee.exit);
    });
    emitWithoutResult({machine::returnFromCall}, callee.returnAddress);
    bind(skipLabel);
    callee.isTranslated = true;
  }
  // Each function has a single set of registers, so it cannot be reentered.
  if (!callee.isTranslated)
    throwUnsupported("unsupported recursive call to @" + function.getName());
  emitJump(callee.entry, {machine::call}, 0, 0, 0, callee.returnAddress);
  return callee.results;
}

void Translator::emitReturn(ValueRange results) {
  for (auto [dst, result] : llvm::zip_equal(currentFunction->results, results))
    copy(dst, getReg(result), countRegisters(result.getType()));
  jumpTo(currentFunction->exit);
}

size_t Translator::emitKernel(function_ref<void()> emitBody) {
  if (isInKernel)
    throwUnsupported("launches inside a kernel are not supported");
  llvm::SaveAndRestore kernelScope(isInKernel, true);
  Label skipLabel = createLabel();
  jumpTo(skipLabel);
  size_t entryIndex = getInstructionCount();
  unsigned previousLoopCount = loopCount;
  emitBody();
  recordLoop(previousLoopCount);
  emitWithoutResult({machine::exitThread});
  bind(skipLabel);
  return entryIndex;
}

Reg Translator::emitWorkgroupArray(const void *key, ScalarType type,
                                   Reg elementCount) {
  int32_t slot =
      workgroupSlots.try_emplace(key, workgroupSlots.size()).first->second;
  return emit({.run = machine::getWorkgroupArray, .type = type, .imm = slot},
              elementCount);
}

} // namespace redcheck::oracle
