#include "lowering/passes/OpenMpDeclarations.h"

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace redcheck::lowering {

static Type convertToLlvmType(Type type) {
  return LLVMTypeConverter(type.getContext()).convertType(type);
}

/// Casts `value` to `type`. A memref is converted to or from its descriptor by
/// an unrealized cast, which is removed when memrefs are lowered.
static Value castToType(Builder &b, Type type, Value value) {
  if (value.getType() == type)
    return value;
  if (type.isIntOrIndex())
    return arith::IndexCastOp::create(b, type, value);
  return UnrealizedConversionCastOp::create(b, type, value).getResult(0);
}

Value buildAccumulatorSlot(Builder &b, Type type) {
  return LLVM::AllocaOp::create(
      b, b.getType<LLVM::LLVMPointerType>(), convertToLlvmType(type),
      LLVM::ConstantOp::create(b, b.getI64IntegerAttr(1)));
}

Value loadAccumulator(Builder &b, Value slot, Type type) {
  return castToType(b, type,
                    LLVM::LoadOp::create(b, convertToLlvmType(type), slot));
}

void storeAccumulator(Builder &b, Value value, Value slot) {
  LLVM::StoreOp::create(
      b, castToType(b, convertToLlvmType(value.getType()), value), slot);
}

/// Returns the `llvm.atomicrmw` operation for `kind`, if there is one.
/// Floating-point minimum and maximum are excluded because LLVM's versions
/// treat NaNs or signed zeros differently.
static std::optional<LLVM::AtomicBinOp>
getAtomicBinOp(const ReductionKind &kind, Type type) {
  using enum LLVM::AtomicBinOp;
  if (type.isInteger(1) || type.isF16() || type.isBF16())
    return std::nullopt;
  return llvm::StringSwitch<std::optional<LLVM::AtomicBinOp>>(kind.op)
      .Case("arith.addi", add)
      .Case("arith.andi", _and)
      .Case("arith.ori", _or)
      .Case("arith.xori", _xor)
      .Case("arith.minsi", min)
      .Case("arith.maxsi", max)
      .Case("arith.minui", umin)
      .Case("arith.maxui", umax)
      .Case("arith.addf", fadd)
      .Default(std::nullopt);
}

static Block::BlockArgListType
createEntryBlock(Builder &b, Region &region, Type type, size_t argumentCount) {
  return b
      .createBlock(&region, {}, SmallVector(argumentCount, type),
                   SmallVector(argumentCount, b.getLoc()))
      ->getArguments();
}

static void populateByValueDeclaration(Builder &b,
                                       omp::DeclareReductionOp declaration,
                                       const ReductionKind &kind) {
  Type type = declaration.getType();
  (void)createEntryBlock(b, declaration.getInitializerRegion(), type, 1);
  omp::YieldOp::create(
      b, arith::ConstantOp::create(b, getIdentityAttr(kind, type)).getResult());
  auto values = createEntryBlock(b, declaration.getReductionRegion(), type, 2);
  omp::YieldOp::create(b, buildCombine(b, kind, values[0], values[1]));
  if (std::optional<LLVM::AtomicBinOp> binOp = getAtomicBinOp(kind, type)) {
    auto slots = createEntryBlock(b, declaration.getAtomicReductionRegion(),
                                  b.getType<LLVM::LLVMPointerType>(), 2);
    LLVM::AtomicRMWOp::create(b, *binOp, slots[0],
                              loadAccumulator(b, slots[1], type),
                              LLVM::AtomicOrdering::monotonic);
    omp::YieldOp::create(b, ValueRange());
  }
}

/// Builds a loop nest over all elements of `array`. `buildBody` is called with
/// the subscripts of the element.
static void
buildElementLoops(Builder &b, Value array,
                  function_ref<void(Builder &, ValueRange)> buildBody) {
  auto rank = size_t(cast<MemRefType>(array.getType()).getRank());
  SmallVector<Value> sizes;
  for (size_t dim : llvm::seq(rank))
    sizes.push_back(b.createOrFold<memref::DimOp>(array, dim));
  SmallVector<Value> zeros(rank, buildIndex(b, 0));
  scf::buildLoopNest(
      b, b.getLoc(), zeros, sizes, SmallVector(rank, buildIndex(b, 1)),
      [&](OpBuilder &nestedBuilder, Location loc, ValueRange subscripts) {
        Builder bodyBuilder(loc, nestedBuilder);
        buildBody(bodyBuilder, subscripts);
      });
}

/// Combines `partialResult` into `array[subscripts]`. Skips the store if
/// `partialResult` is the identity, because an element that the loop never
/// updates may be in constant memory.
static void buildElementCombine(Builder &b, const ReductionKind &kind,
                                Value partialResult, Value array,
                                ValueRange subscripts) {
  auto bitcastToInteger = [&](Value value) {
    auto floatType = dyn_cast<FloatType>(value.getType());
    return floatType ? b.createOrFold<arith::BitcastOp>(
                           b.getIntegerType(floatType.getWidth()), value)
                     : value;
  };
  Value identityBits = bitcastToInteger(arith::ConstantOp::create(
      b, getIdentityAttr(kind, partialResult.getType())));
  Value isUpdated =
      arith::CmpIOp::create(b, arith::CmpIPredicate::ne,
                            bitcastToInteger(partialResult), identityBits);
  b.setInsertionPointToStart(
      scf::IfOp::create(b, isUpdated, /*withElseRegion=*/false).thenBlock());
  Value current = memref::LoadOp::create(b, array, subscripts);
  memref::StoreOp::create(b, buildCombine(b, kind, current, partialResult),
                          array, subscripts);
}

static void populateByRefDeclaration(Builder &b,
                                     omp::DeclareReductionOp declaration,
                                     const ReductionKind &kind, Type type) {
  Type pointerType = declaration.getType();
  auto array = dyn_cast<MemRefType>(type);
  (void)createEntryBlock(b, declaration.getAllocRegion(), pointerType, 0);
  omp::YieldOp::create(b, buildAccumulatorSlot(b, type));

  auto slots =
      createEntryBlock(b, declaration.getInitializerRegion(), pointerType, 2);
  Value identity = arith::ConstantOp::create(
      b, getIdentityAttr(kind, getElementTypeOrSelf(type)));
  Value privateValue = identity;
  if (array) {
    privateValue = memref::AllocOp::create(
        b,
        memref::getMixedSizes(b, b.getLoc(),
                              loadAccumulator(b, slots[0], type)),
        array.getElementType());
    buildElementLoops(b, privateValue,
                      [&](Builder &bodyBuilder, ValueRange subscripts) {
                        memref::StoreOp::create(bodyBuilder, identity,
                                                privateValue, subscripts);
                      });
  }
  storeAccumulator(b, privateValue, slots[1]);
  omp::YieldOp::create(b, slots[1]);

  slots = createEntryBlock(b, declaration.getReductionRegion(), pointerType, 2);
  Value left = loadAccumulator(b, slots[0], type);
  Value right = loadAccumulator(b, slots[1], type);
  if (array)
    buildElementLoops(
        b, left, [&](Builder &bodyBuilder, ValueRange subscripts) {
          buildElementCombine(
              bodyBuilder, kind,
              memref::LoadOp::create(bodyBuilder, right, subscripts), left,
              subscripts);
        });
  else
    storeAccumulator(b, buildCombine(b, kind, left, right), slots[0]);
  omp::YieldOp::create(b, slots[0]);

  slots = createEntryBlock(b, declaration.getCleanupRegion(), pointerType, 1);
  if (array)
    memref::DeallocOp::create(b, loadAccumulator(b, slots[0], type));
  omp::YieldOp::create(b, ValueRange());
}

SymbolRefAttr
OpenMpDeclarations::getOrCreateDeclaration(const ReductionKind &kind, Type type,
                                           bool isByRef) {
  SymbolRefAttr &name = declarationCache[{&kind, type, isByRef}];
  if (name)
    return name;
  Builder b(module.getLoc(), module.getContext());
  auto declaration = omp::DeclareReductionOp::create(
      b, StringRef(kind.op).split('.').second,
      isByRef ? b.getType<LLVM::LLVMPointerType>() : convertToLlvmType(type),
      TypeAttr());
  name = SymbolRefAttr::get(
      symbolTable.insert(declaration, module.getBody()->begin()));
  if (isByRef)
    populateByRefDeclaration(b, declaration, kind, type);
  else
    populateByValueDeclaration(b, declaration, kind);
  return name;
}

} // namespace redcheck::lowering
