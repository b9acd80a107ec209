#include "lowering/passes/DependenceAnalysis.h"

#include "lowering/passes/IRUtils.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace redcheck::lowering {

/// The maximum number of levels of callers to analyze.
static constexpr unsigned kMaxCallDepth = 4;

static FunctionOpInterface getArgumentOwner(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return nullptr;
  return dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
}

static bool isAllocation(Value root) {
  Operation *op = root.getDefiningOp();
  return op && hasEffect<MemoryEffects::Allocate>(op, root);
}

bool DependenceAnalysis::areDisjoint(Value left, Value right,
                                     unsigned depth) const {
  left = getRootMemRef(left);
  right = getRootMemRef(right);
  auto leftGlobal = left.getDefiningOp<memref::GetGlobalOp>();
  auto rightGlobal = right.getDefiningOp<memref::GetGlobalOp>();
  auto isIdentifiedObject = [](Value root) {
    return isAllocation(root) || getArgumentOwner(root) ||
           root.getDefiningOp<memref::GetGlobalOp>();
  };
  if (left == right || !isIdentifiedObject(left) || !isIdentifiedObject(right))
    return false;
  if (isAllocation(left) || isAllocation(right))
    return true;
  if (leftGlobal || rightGlobal)
    return leftGlobal && rightGlobal &&
           leftGlobal.getName() != rightGlobal.getName();

  if (!disjointArgs || depth == kMaxCallDepth)
    return false;
  std::tuple key(left, right, depth);
  if (auto cached = disjointArgumentCache.find(key);
      cached != disjointArgumentCache.end())
    return cached->second;
  bool isDisjoint = callersPassDisjointMemRefs(
      cast<BlockArgument>(left), cast<BlockArgument>(right), depth);
  disjointArgumentCache[key] = isDisjoint;
  return isDisjoint;
}

bool DependenceAnalysis::callersPassDisjointMemRefs(BlockArgument left,
                                                    BlockArgument right,
                                                    unsigned depth) const {
  auto uses =
      SymbolTable::getSymbolUses(getArgumentOwner(left), &scope->getRegion(0));
  return uses && llvm::all_of(*uses, [&](const SymbolTable::SymbolUse &use) {
           auto call = dyn_cast<CallOpInterface>(use.getUser());
           return call &&
                  areDisjoint(call.getArgOperands()[left.getArgNumber()],
                              call.getArgOperands()[right.getArgNumber()],
                              depth + 1);
         });
}

bool DependenceAnalysis::mayBeFreedByCaller(Value memref) const {
  FunctionOpInterface function = getArgumentOwner(memref);
  return function &&
         !SymbolTable::symbolKnownUseEmpty(function, &scope->getRegion(0)) &&
         findOp(scope, [](Operation *op) {
           return hasEffect<MemoryEffects::Free>(op);
         });
}

/// Returns true if the subscripts of `left` and `right` satisfy `predicate` in
/// at least one dimension. Returns false for a non-identity layout, in which
/// different subscripts may refer to the same element.
static bool anySubscriptPairSatisfies(
    const Access &left, const Access &right,
    function_ref<bool(const Subscript &, const Subscript &)> predicate) {
  return left.memref == right.memref && left.subscripts && right.subscripts &&
         cast<MemRefType>(left.memref.getType()).getLayout().isIdentity() &&
         llvm::any_of(llvm::zip_equal(*left.subscripts, *right.subscripts),
                      [&](auto pair) { return std::apply(predicate, pair); });
}

bool DependenceAnalysis::areDisjointAccesses(const Access &left,
                                             const Access &right) const {
  auto areDifferentConstants = [](const Subscript &a, const Subscript &b) {
    return a.getConstantValue() && b.getConstantValue() &&
           a.getConstantValue() != b.getConstantValue();
  };
  return anySubscriptPairSatisfies(left, right, areDifferentConstants) ||
         areDisjoint(left.memref, right.memref);
}

Operation *
DependenceAnalysis::findConflictingOp(BlockArgument inductionVariable,
                                      Operation *nest,
                                      ArrayRef<Value> ignoredMemRefs) const {
  Operation *loop = inductionVariable.getOwner()->getParentOp();
  EffectSummary effects(loop);
  if (effects.unknownEffectOp)
    return effects.unknownEffectOp;
  auto impliesSameIteration = [&](const Subscript &a, const Subscript &b) {
    return a == b && a.isInjectiveIn(inductionVariable, nest);
  };
  for (const Access &write : effects.accesses) {
    Value root = getRootMemRef(write.memref);
    if (!write.isWrite || (isAllocation(root) && isDefinedInside(root, loop)))
      continue;
    // A view that is created inside the nest may refer to different elements in
    // each iteration.
    bool isInvariantMemRef = !isDefinedInside(write.memref, nest);
    for (const Access &other : effects.accesses) {
      bool isIndependent =
          isInvariantMemRef
              ? anySubscriptPairSatisfies(write, other, impliesSameIteration) ||
                    areDisjointAccesses(write, other)
              : areDisjoint(write.memref, other.memref);
      if (!isIndependent && !(write.memref == other.memref &&
                              llvm::is_contained(ignoredMemRefs, write.memref)))
        return write.op;
    }
  }
  return nullptr;
}

} // namespace redcheck::lowering
