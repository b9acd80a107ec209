#include "lowering/passes/SpirvWorkarounds.h"

#include "lowering/passes/Accesses.h"
#include "lowering/passes/Band.h"
#include "lowering/passes/IRUtils.h"
#include "lowering/passes/PortableArith.h"
#include "lowering/passes/PortableLoops.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <map>

using namespace mlir;

namespace redcheck::lowering {

/// Rewrites `op` as a retry loop around a `memref.generic_atomic_rmw` that is a
/// plain compare-and-swap. No upstream pattern converts this op.
static void rewriteAsRetryLoop(memref::GenericAtomicRMWOp op) {
  Type type = op.getType();
  if (!isa<IntegerType>(type))
    return;
  Builder b(op.getLoc(), op);
  // MLIR has no atomic load op, so use an atomic OR with zero.
  Value initialValue = memref::AtomicRMWOp::create(
      b, arith::AtomicRMWKind::ori,
      arith::ConstantOp::create(b, b.getZeroAttr(type)), op.getMemref(),
      op.getIndices());
  auto loop = scf::WhileOp::create(
      b, type, initialValue, nullptr,
      [](OpBuilder &inner, Location loc, ValueRange arguments) {
        scf::YieldOp::create(inner, loc, arguments);
      });
  loop.getBefore().takeBody(op.getAtomicBody());
  Value expected = loop.getBeforeArguments()[0];
  Operation *yield = loop.getBeforeBody()->getTerminator();
  b.setInsertionPoint(yield);
  auto compareAndSwap =
      memref::GenericAtomicRMWOp::create(b, op.getMemref(), op.getIndices());
  Value hasFailed = arith::CmpIOp::create(b, arith::CmpIPredicate::ne,
                                          compareAndSwap, expected);
  scf::ConditionOp::create(b, hasFailed, compareAndSwap.getResult());

  b.setInsertionPointToStart(&compareAndSwap.getAtomicBody().front());
  Value current = compareAndSwap.getCurrentValue();
  Value isUnchanged =
      arith::CmpIOp::create(b, arith::CmpIPredicate::eq, current, expected);
  memref::AtomicYieldOp::create(
      b,
      arith::SelectOp::create(b, isUnchanged, yield->getOperand(0), current));
  yield->erase();
  op.replaceAllUsesWith(loop.getResult(0));
  op.erase();
}

/// Rewrites an `up` or `down` shuffle as an `idx` shuffle. The upstream
/// patterns for those two modes assume a 32-bit index type.
static void rewriteRelativeShuffle(gpu::ShuffleOp op) {
  bool isUp = op.getMode() == gpu::ShuffleMode::UP;
  if (!isUp && op.getMode() != gpu::ShuffleMode::DOWN)
    return;
  Builder b(op.getLoc(), op);
  Value lane = arith::IndexCastOp::create(
      b, b.getI32Type(), gpu::LaneIdOp::create(b, IntegerAttr()));
  Value source = isUp ? b.createOrFold<arith::SubIOp>(lane, op.getOffset())
                      : b.createOrFold<arith::AddIOp>(lane, op.getOffset());
  Value isValid = arith::CmpIOp::create(b, arith::CmpIPredicate::ult, source,
                                        op.getWidth());
  op.getValid().replaceAllUsesWith(isValid);
  op.getOffsetMutable().set(arith::SelectOp::create(b, isValid, source, lane));
  op.setMode(gpu::ShuffleMode::IDX);
}

/// Expands `op` into scalar ops. The upstream patterns do not propagate NaNs,
/// and emit arithmetic on booleans.
static void scalarizeVectorReduction(vector::ReductionOp op) {
  VectorType type = op.getSourceVectorType();
  if (type.getRank() != 1 || type.isScalable() ||
      isa<vector::MaskOp>(op->getParentOp()))
    return;
  Builder b(op.getLoc(), op);
  Value accumulator = op.getAcc();
  for (int64_t lane : llvm::seq(type.getNumElements())) {
    Value elementType = b.createOrFold<vector::ExtractOp>(op.getVector(), lane);
    accumulator = accumulator
                      ? vector::makeArithReduction(b, b.getLoc(), op.getKind(),
                                                   accumulator, elementType)
                      : elementType;
  }
  op.replaceAllUsesWith(accumulator);
  op.erase();
}

/// Rewrites extended arithmetic on booleans, which SPIR-V does not support, as
/// logical ops.
static void rewriteExtendedBooleanOp(Operation *op) {
  Value left = op->getOperand(0);
  Value right = op->getOperand(1);
  if (!getElementTypeOrSelf(left).isInteger(1))
    return;
  Builder b(op->getLoc(), op);
  Value conjunction = arith::AndIOp::create(b, left, right);
  if (isa<arith::AddUIExtendedOp>(op))
    op->replaceAllUsesWith(
        ValueRange{arith::XOrIOp::create(b, left, right), conjunction});
  else
    op->replaceAllUsesWith(ValueRange{
        conjunction,
        arith::ConstantOp::create(b, b.getZeroAttr(left.getType()))});
  op->erase();
}

/// Broadcasts the condition of a vector select, because SPIR-V 1.3 requires one
/// condition per element.
static void broadcastSelectCondition(arith::SelectOp op) {
  Builder b(op.getLoc(), op);
  if (auto type = dyn_cast<VectorType>(op.getType()))
    op.getConditionMutable().set(b.createOrFold<vector::BroadcastOp>(
        type.clone(b.getI1Type()), op.getCondition()));
}

/// Rewrites a vector load or store as accesses to individual memref elements.
/// The upstream patterns cast pointers, which Vulkan forbids.
static void scalarizeVectorAccess(Operation *op) {
  auto load = dyn_cast<vector::LoadOp>(op);
  auto store = dyn_cast<vector::StoreOp>(op);
  VectorType type = load ? load.getVectorType() : store.getVectorType();
  Value base = load ? load.getBase() : store.getBase();
  SmallVector<Value> subscripts(load ? load.getIndices() : store.getIndices());
  Builder b(op->getLoc(), op);
  if (getElementTypeOrSelf(base) == type) {
    if (load)
      load.replaceAllUsesWith(
          memref::LoadOp::create(b, base, subscripts).getResult());
    else
      memref::StoreOp::create(b, store.getValueToStore(), base, subscripts);
    return op->erase();
  }
  if (type.getRank() != 1 || type.isScalable() || subscripts.empty())
    return;
  Value firstSubscript = subscripts.back();
  SmallVector<Value> elements;
  for (int64_t lane : llvm::seq(type.getNumElements())) {
    subscripts.back() =
        b.createOrFold<arith::AddIOp>(firstSubscript, buildIndex(b, lane));
    if (load)
      elements.push_back(memref::LoadOp::create(b, base, subscripts));
    else
      memref::StoreOp::create(
          b, b.createOrFold<vector::ExtractOp>(store.getValueToStore(), lane),
          base, subscripts);
  }
  if (load)
    load.replaceAllUsesWith(
        vector::FromElementsOp::create(b, type, elements).getResult());
  op->erase();
}

void applySpirvWorkarounds(Operation *root) {
  sequentializeAllLoops(root);
  root->walk(scalarizeVectorReduction);
  makeArithPortableToSpirv(root);
  root->walk([](Operation *op) {
    // The upstream pattern drops the init values of a zero-trip loop.
    if (auto loop = dyn_cast<scf::ForOp>(op))
      rewriteAsWhile(loop);
    else if (auto atomic = dyn_cast<memref::GenericAtomicRMWOp>(op))
      rewriteAsRetryLoop(atomic);
    else if (auto shuffle = dyn_cast<gpu::ShuffleOp>(op))
      rewriteRelativeShuffle(shuffle);
    else if (auto select = dyn_cast<arith::SelectOp>(op))
      broadcastSelectCondition(select);
    else if (isa<vector::LoadOp, vector::StoreOp>(op))
      scalarizeVectorAccess(op);
    else if (isa<arith::AddUIExtendedOp, arith::MulSIExtendedOp,
                 arith::MulUIExtendedOp>(op))
      rewriteExtendedBooleanOp(op);
  });
}

/// A pattern benefit higher than that of the upstream patterns.
static constexpr unsigned kOverrideBenefit = 10;

namespace {

/// Converts a barrier so that it also orders storage buffer accesses. The
/// upstream pattern orders only workgroup memory.
struct BarrierPattern : OpConversionPattern<gpu::BarrierOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(gpu::BarrierOp op, OpAdaptor,
                  ConversionPatternRewriter &rewriter) const override {
    using enum spirv::MemorySemantics;
    rewriter.replaceOpWithNewOp<spirv::ControlBarrierOp>(
        op, spirv::Scope::Workgroup, spirv::Scope::Workgroup,
        AcquireRelease | WorkgroupMemory | UniformMemory);
    return success();
  }
};

/// A pointer to a buffer element, with the scope and memory semantics for
/// atomic ops on it.
struct AtomicElement {
  template <typename OpType>
  Value buildUpdate(OpBuilder &b, Value value) const {
    return OpType::create(b, pointer.getLoc(), value.getType(), pointer, scope,
                          semantics, value);
  }

  Value pointer;
  spirv::Scope scope;
  spirv::MemorySemantics semantics;
};

template <typename OpType>
struct AtomicPatternBase : OpConversionPattern<OpType> {
  AtomicPatternBase(const SPIRVTypeConverter &converter, MLIRContext *context,
                    bool isRelaxed)
      : OpConversionPattern<OpType>(converter, context, kOverrideBenefit),
        converter(converter), isRelaxed(isRelaxed) {}

  /// Returns the element that `op` accesses, or std::nullopt unless it is a
  /// 32-bit or 64-bit integer in workgroup or storage buffer memory.
  std::optional<AtomicElement>
  getAtomicElement(OpType op, typename OpType::Adaptor adaptor,
                   OpBuilder &b) const {
    auto type = cast<MemRefType>(op.getMemref().getType());
    Type elementType = converter.convertType(type.getElementType());
    if (!elementType ||
        (!elementType.isInteger(32) && !elementType.isInteger(64)))
      return std::nullopt;
    Value pointer = spirv::getElementPtr(converter, type, adaptor.getMemref(),
                                         adaptor.getIndices(), op.getLoc(), b);
    if (!pointer)
      return std::nullopt;
    using enum spirv::MemorySemantics;
    spirv::StorageClass storageClass =
        cast<spirv::PointerType>(pointer.getType()).getStorageClass();
    bool isWorkgroup = storageClass == spirv::StorageClass::Workgroup;
    if (!isWorkgroup && storageClass != spirv::StorageClass::StorageBuffer)
      return std::nullopt;
    // Vulkan requires memory semantics with an ordering to include a storage
    // class. The upstream pattern omits it.
    return AtomicElement{
        pointer, isWorkgroup ? spirv::Scope::Workgroup : spirv::Scope::Device,
        isRelaxed ? None : AcquireRelease | WorkgroupMemory | UniformMemory};
  }

  const SPIRVTypeConverter &converter;
  bool isRelaxed;
};

struct AtomicPattern : AtomicPatternBase<memref::AtomicRMWOp> {
  using AtomicPatternBase::AtomicPatternBase;

  LogicalResult
  matchAndRewrite(memref::AtomicRMWOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    using enum arith::AtomicRMWKind;
    using UpdateFn = Value (AtomicElement::*)(OpBuilder &, Value) const;
    static const std::map<arith::AtomicRMWKind, UpdateFn> updates = {
        {addi, &AtomicElement::buildUpdate<spirv::AtomicIAddOp>},
        {mins, &AtomicElement::buildUpdate<spirv::AtomicSMinOp>},
        {maxs, &AtomicElement::buildUpdate<spirv::AtomicSMaxOp>},
        {minu, &AtomicElement::buildUpdate<spirv::AtomicUMinOp>},
        {maxu, &AtomicElement::buildUpdate<spirv::AtomicUMaxOp>},
        {andi, &AtomicElement::buildUpdate<spirv::AtomicAndOp>},
        {ori, &AtomicElement::buildUpdate<spirv::AtomicOrOp>},
        {xori, &AtomicElement::buildUpdate<spirv::AtomicXorOp>},
        {assign, &AtomicElement::buildUpdate<spirv::AtomicExchangeOp>}};
    auto update = updates.find(op.getKind());
    if (update == updates.end())
      return failure();
    auto element = getAtomicElement(op, adaptor, rewriter);
    if (!element)
      return failure();
    rewriter.replaceOp(op, std::invoke(update->second, *element, rewriter,
                                       adaptor.getValue()));
    return success();
  }
};

/// Converts the compare-and-swap created by `rewriteAsRetryLoop`.
struct CompareAndSwapPattern : AtomicPatternBase<memref::GenericAtomicRMWOp> {
  using AtomicPatternBase::AtomicPatternBase;

  LogicalResult
  matchAndRewrite(memref::GenericAtomicRMWOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    auto element = getAtomicElement(op, adaptor, rewriter);
    if (!element)
      return failure();
    Operation &compare = op.getAtomicBody().front().front();
    auto select = cast<arith::SelectOp>(compare.getNextNode());
    rewriter.replaceOpWithNewOp<spirv::AtomicCompareExchangeOp>(
        op, op.getType(), element->pointer, element->scope, element->semantics,
        spirv::MemorySemantics::None,
        rewriter.getRemappedValue(select.getTrueValue()),
        rewriter.getRemappedValue(compare.getOperand(1)));
    return success();
  }
};

} // namespace

void populateSynchronizationPatterns(Operation *source,
                                     const SPIRVTypeConverter &converter,
                                     RewritePatternSet &patterns) {
  // If no atomic result is used, threads cannot observe the order of the
  // atomics, so relaxed semantics suffice. This avoids a bug in Lavapipe 22,
  // which treats an ordered atomic as a barrier and drops subgroups that
  // execute more of them than the others.
  bool hasUsedAtomicResult = findOp(source, [](Operation *op) {
    return isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(op) &&
           !op->use_empty();
  });
  patterns.add<BarrierPattern>(converter, patterns.getContext(),
                               kOverrideBenefit);
  patterns.add<AtomicPattern, CompareAndSwapPattern>(
      converter, patterns.getContext(), /*isRelaxed=*/!hasUsedAtomicResult);
}

void declareSpirvFeature(spirv::ModuleOp module, spirv::Capability capability,
                         std::optional<spirv::Extension> extension) {
  spirv::VerCapExtAttr triple = module.getVceTripleAttr();
  SetVector<spirv::Capability> capabilities(llvm::from_range,
                                            triple.getCapabilities());
  SetVector<spirv::Extension> extensions(llvm::from_range,
                                         triple.getExtensions());
  capabilities.insert(capability);
  if (extension)
    extensions.insert(*extension);
  module.setVceTripleAttr(
      spirv::VerCapExtAttr::get(triple.getVersion(), capabilities.getArrayRef(),
                                extensions.getArrayRef(), module.getContext()));
}

} // namespace redcheck::lowering
