#include "lowering/passes/Reductions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace redcheck::lowering {

std::optional<ScalarType> getScalarType(Type type) {
  for (unsigned width : {1, 8, 16, 32, 64})
    if (type.isSignlessInteger(width))
      return getIntegerScalarType(width);
  if (type.isIndex())
    return ScalarType::Index;
  if (type.isF16() || type.isBF16())
    return type.isF16() ? ScalarType::F16 : ScalarType::BF16;
  if (type.isF32() || type.isF64())
    return type.isF32() ? ScalarType::F32 : ScalarType::F64;
  return std::nullopt;
}

bool isReducibleType(Type type) { return getScalarType(type).has_value(); }

const ReductionKind *getReductionKind(Operation *op) {
  const ReductionKind *kind = findReductionKind(op->getName().getStringRef());
  return kind && isReducibleType(op->getResult(0).getType()) ? kind : nullptr;
}

const ReductionKind *getReductionKind(Region &combiner) {
  Block &block = combiner.front();
  Operation *op = &block.front();
  bool isSingleOp = llvm::hasNItems(block, 2) &&
                    llvm::equal(op->getResults(), block.back().getOperands()) &&
                    llvm::all_of(block.getArguments(), [&](Value argument) {
                      return llvm::is_contained(op->getOperands(), argument);
                    });
  return isSingleOp ? getReductionKind(op) : nullptr;
}

const ReductionKind &getReductionKindByGpuName(StringRef name, Type type) {
  return *llvm::find_if(getReductionKinds(), [&](const ReductionKind &kind) {
    return StringRef(kind.gpuKind) == name &&
           kind.isFloat == isa<FloatType>(type);
  });
}

TypedAttr getIdentityAttr(const ReductionKind &kind, Type type) {
  ScalarType scalar = getScalarType(type).value_or(ScalarType::I64);
  APInt bits(getBitWidth(scalar), kind.getIdentityBits(scalar));
  if (auto floatType = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat(floatType.getFloatSemantics(), bits));
  return IntegerAttr::get(type, bits);
}

Value buildCombine(Builder &b, const ReductionKind &kind, Value left,
                   Value right) {
  OperationState state(b.getLoc(), kind.op, {left, right}, left.getType());
  return b.OpBuilder::create(state)->getResult(0);
}

Value buildCombine(Builder &b, Region &combiner, Value left, Value right) {
  IRMapping mapping;
  mapping.map(combiner.getArguments(), ValueRange{left, right});
  for (Operation &op : combiner.front().without_terminator())
    b.clone(op, mapping);
  return mapping.lookupOrDefault(
      combiner.front().getTerminator()->getOperand(0));
}

IntegerType getStorageType(Type type) {
  bool fitsIn32Bits = !type.isIndex() && type.getIntOrFloatBitWidth() <= 32;
  return IntegerType::get(type.getContext(), fitsIn32Bits ? 32 : 64);
}

Value convertToStorageType(Builder &b, Value value) {
  Type type = value.getType();
  Type storageType = getStorageType(type);
  if (type.isIndex())
    return arith::IndexCastOp::create(b, storageType, value);
  value = b.createOrFold<arith::BitcastOp>(
      b.getIntegerType(type.getIntOrFloatBitWidth()), value);
  return value.getType() == storageType
             ? value
             : arith::ExtUIOp::create(b, storageType, value);
}

Value convertFromStorageType(Builder &b, Value storedValue, Type type) {
  if (type.isIndex())
    return arith::IndexCastOp::create(b, type, storedValue);
  Type bits = b.getIntegerType(type.getIntOrFloatBitWidth());
  if (storedValue.getType() != bits)
    storedValue = arith::TruncIOp::create(b, bits, storedValue);
  return b.createOrFold<arith::BitcastOp>(type, storedValue);
}

MemRefType getWorkgroupArrayType(int64_t size, Type elementType) {
  return MemRefType::get(
      {size}, elementType, MemRefLayoutAttrInterface(),
      gpu::AddressSpaceAttr::get(elementType.getContext(),
                                 gpu::AddressSpace::Workgroup));
}

Value buildIndex(Builder &b, int64_t value) {
  return arith::ConstantIndexOp::create(b, value);
}

Value buildIfElse(Builder &b, Value condition, function_ref<Value()> buildThen,
                  Value elseValue) {
  auto ifOp = scf::IfOp::create(b, elseValue.getType(), condition,
                                /*withElseRegion=*/true);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(ifOp.thenBlock());
  scf::YieldOp::create(b, buildThen());
  b.setInsertionPointToStart(ifOp.elseBlock());
  scf::YieldOp::create(b, elseValue);
  return ifOp.getResult(0);
}

void buildIfZero(Builder &b, Value id, function_ref<void()> buildBody) {
  Value isZero =
      arith::CmpIOp::create(b, arith::CmpIPredicate::eq, id, buildIndex(b, 0));
  auto ifOp = scf::IfOp::create(b, isZero, /*withElseRegion=*/false);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(ifOp.thenBlock());
  buildBody();
}

} // namespace redcheck::lowering
