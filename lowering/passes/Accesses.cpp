#include "lowering/passes/Accesses.h"
#include "lowering/passes/IRUtils.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace redcheck::lowering {

Value getRootMemRef(Value memref) {
  while (auto view = memref.getDefiningOp<ViewLikeOpInterface>())
    memref = view.getViewSource();
  return memref;
}

bool isDefinedInside(Value value, Operation *scope) {
  return scope->isAncestor(value.getParentRegion()->getParentOp());
}

std::optional<int64_t> Subscript::getConstantValue() const {
  return map.isSingleConstant() ? std::optional(map.getSingleConstantResult())
                                : std::nullopt;
}

bool Subscript::isInvariantIn(Operation *scope) const {
  return llvm::none_of(
      operands, [&](Value operand) { return isDefinedInside(operand, scope); });
}

/// Returns the coefficient of dimension `dim` in `expr`, or std::nullopt if it
/// is not constant.
static std::optional<int64_t> getCoefficient(AffineExpr expr, unsigned dim) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary || !expr.isFunctionOfDim(dim))
    return expr.isFunctionOfDim(dim);
  std::optional<int64_t> left = getCoefficient(binary.getLHS(), dim);
  std::optional<int64_t> right = getCoefficient(binary.getRHS(), dim);
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  if (left && right && expr.getKind() == AffineExprKind::Add)
    return *left + *right;
  if (left && factor && expr.getKind() == AffineExprKind::Mul)
    return *left * factor.getValue();
  return std::nullopt;
}

bool Subscript::isInjectiveIn(Value inductionVariable, Operation *scope) const {
  size_t dim = llvm::find(operands, inductionVariable) - operands.begin();
  return dim < map.getNumDims() &&
         getCoefficient(map.getResult(0), dim).value_or(0) != 0 &&
         llvm::all_of(
             operands,
             [&](Value operand) {
               return operand == inductionVariable ||
                      !isDefinedInside(operand, scope);
             });
}

static SmallVector<Subscript, 2> canonicalizeSubscripts(AffineMap map,
                                                        ValueRange operands) {
  SmallVector<Subscript, 2> subscripts;
  for (unsigned dim : llvm::seq(map.getNumResults())) {
    Subscript &subscript =
        subscripts.emplace_back(Subscript{map.getSubMap(dim), operands});
    affine::fullyComposeAffineMapAndOperands(&subscript.map,
                                             &subscript.operands);
    affine::canonicalizeMapAndOperands(&subscript.map, &subscript.operands);
  }
  return subscripts;
}

static std::optional<Access> getElementAccess(Operation *op) {
  bool isWrite = op->getNumResults() == 0;
  return TypeSwitch<Operation *, std::optional<Access>>(op)
      .Case<memref::LoadOp, memref::StoreOp>([&](auto access) {
        auto map = AffineMap::getMultiDimIdentityMap(access.getIndices().size(),
                                                     op->getContext());
        return Access{op, access.getMemRef(), isWrite,
                      canonicalizeSubscripts(map, access.getIndices())};
      })
      .Case<affine::AffineLoadOp, affine::AffineStoreOp>([&](auto access) {
        return Access{op, access.getMemRef(), isWrite,
                      canonicalizeSubscripts(access.getAffineMap(),
                                             access.getMapOperands())};
      })
      .Default(std::nullopt);
}

static bool allCalleeOpsSatisfy(Operation *op,
                                function_ref<bool(Operation *)> predicate,
                                DenseMap<Operation *, bool> &cache) {
  auto call = dyn_cast<func::CallOp>(op);
  auto callee = call ? SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
                           call, call.getCalleeAttr())
                     : nullptr;
  if (!callee || callee.isExternal())
    return false;
  if (auto [entry, isNew] = cache.try_emplace(callee, false); !isNew)
    return entry->second;
  bool isSatisfied = !findOp(&callee.getBody(), [&](Operation *nestedOp) {
    return isa<func::CallOp>(nestedOp)
               ? !allCalleeOpsSatisfy(nestedOp, predicate, cache)
               : !predicate(nestedOp);
  });
  return cache[callee] = isSatisfied;
}

bool allCalleeOpsSatisfy(Operation *op,
                         function_ref<bool(Operation *)> predicate) {
  DenseMap<Operation *, bool> cache;
  return allCalleeOpsSatisfy(op, predicate, cache);
}

DenseSet<Operation *>
collectTransitiveCallees(Operation *root,
                         function_ref<bool(Operation *)> predicate) {
  SmallVector<Operation *> worklist;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // A function whose address is taken may be called from anywhere.
    if (!predicate(op) && !isa<func::ConstantOp>(op))
      return WalkResult::advance();
    worklist.push_back(op);
    return WalkResult::skip();
  });
  DenseSet<Operation *> callees;
  while (!worklist.empty())
    worklist.pop_back_val()->walk([&](Operation *op) {
      auto name =
          TypeSwitch<Operation *, SymbolRefAttr>(op)
              .Case([](func::CallOp call) { return call.getCalleeAttr(); })
              .Case([](func::ConstantOp constant) {
                return constant.getValueAttr();
              })
              .Default(SymbolRefAttr());
      Operation *callee =
          name ? SymbolTable::lookupNearestSymbolFrom(op, name) : nullptr;
      if (callee && callees.insert(callee).second)
        worklist.push_back(callee);
    });
  return callees;
}

static bool hasNoDirectEffect(Operation *op) {
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  return interface ? interface.hasNoEffect()
                   : op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
}

/// Appends the accesses of `op` to `accesses`. Returns false if `op` has an
/// effect that cannot be represented as an Access.
static bool collectAccesses(Operation *op, SmallVectorImpl<Access> &accesses) {
  if (std::optional<Access> access = getElementAccess(op)) {
    accesses.push_back(std::move(*access));
    return true;
  }
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return hasNoDirectEffect(op) || allCalleeOpsSatisfy(op, hasNoDirectEffect);
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffects(effects);
  for (const MemoryEffects::EffectInstance &effect : effects) {
    if (!effect.getValue() || !isa<BaseMemRefType>(effect.getValue().getType()))
      return false;
    if (!isa<MemoryEffects::Allocate>(effect.getEffect()))
      accesses.push_back({op, effect.getValue(),
                          !isa<MemoryEffects::Read>(effect.getEffect()),
                          std::nullopt});
  }
  return true;
}

EffectSummary::EffectSummary(Operation *root) {
  root->walk([&](Operation *op) {
    if (!collectAccesses(op, accesses) && !unknownEffectOp)
      unknownEffectOp = op;
  });
}

} // namespace redcheck::lowering
