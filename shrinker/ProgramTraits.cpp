#include "shrinker/ProgramTraits.h"

#include "lowering/passes/Accesses.h"
#include "lowering/passes/Reductions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace redcheck::shrinker {

/// Each row maps ops that a bug rarely distinguishes to one trait. The empty
/// trait is for ops that almost every program needs.
static constexpr auto kOpGroups =
    std::to_array<std::pair<StringRef, StringRef>>({
        {"", "builtin.module func.func arith.addi arith.index_cast "
             "arith.index_castui memref.load affine.load memref.store "
             "affine.store memref.dealloc arith.cmpi affine.apply "
             "vector.broadcast vector.reduction gpu.subgroup_size"},
        {"division", "arith.divsi arith.divui arith.remsi arith.remui "
                     "arith.ceildivsi arith.floordivsi"},
        {"conversion", "arith.extsi arith.extui arith.trunci arith.extf "
                       "arith.truncf arith.sitofp arith.uitofp"},
        {"view", "memref.cast memref.subview"},
        {"allocation", "memref.alloc memref.alloca"},
        {"vector-access", "affine.vector_load affine.vector_store vector.load "
                          "vector.store"},
        {"scf-branch", "scf.if scf.index_switch scf.execute_region"},
        {"affine-min-max", "affine.min affine.max"},
    });

/// Returns the trait of the group of `op`, or else its name.
static StringRef getOpTrait(Operation *op) {
  static const llvm::StringMap<StringRef> kTraitsByOpName = [] {
    llvm::StringMap<StringRef> traits;
    for (auto [trait, opNames] : kOpGroups)
      for (StringRef opName : llvm::split(opNames, ' '))
        traits[opName] = trait;
    return traits;
  }();
  if (op->hasTrait<OpTrait::IsTerminator>() ||
      op->hasTrait<OpTrait::ConstantLike>())
    return "";
  // Both a stride and a reversed subscript need a multiplication.
  if (isa<arith::MulIOp>(op) && op->getResult(0).getType().isIndex())
    return "scaled-index";
  StringRef name = op->getName().getStringRef();
  auto group = kTraitsByOpName.find(name);
  return group == kTraitsByOpName.end() ? name : group->second;
}

static void addRangeTraits(LoopLikeOpInterface loop, FailureSignature &traits) {
  auto addTraits = [&](const std::optional<SmallVector<OpFoldResult>> &values,
                       StringRef variableTrait, int64_t defaultValue = 0,
                       StringRef nonDefaultTrait = "") {
    // An affine loop reports its bounds only if they are constants.
    if (!values)
      traits.emplace(variableTrait);
    for (OpFoldResult value : values.value_or(SmallVector<OpFoldResult>())) {
      std::optional<int64_t> constant = getConstantIntValue(value);
      if (!constant)
        traits.emplace(variableTrait);
      else if (constant != defaultValue && !nonDefaultTrait.empty())
        traits.emplace(nonDefaultTrait);
    }
  };
  addTraits(loop.getLoopLowerBounds(), "variable-bound", 0,
            "nonzero-lower-bound");
  addTraits(loop.getLoopUpperBounds(), "variable-bound");
  addTraits(loop.getLoopSteps(), "variable-step", 1, "non-unit-step");
}

static bool isIterArg(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getArgNumber() > 0 &&
         isa<scf::ForOp, affine::AffineForOp>(
             argument.getOwner()->getParentOp());
}

static void addIterArgTraits(Operation *loop, FailureSignature &traits) {
  OperandRange inits = loop->getOperands().take_back(loop->getNumResults());
  if (inits.size() > 1)
    traits.insert("multiple-iter-args");
  if (DenseSet<Value>(inits.begin(), inits.end()).size() < inits.size())
    traits.insert("shared-init");
  if (llvm::any_of(inits,
                   [](Value init) { return matchPattern(init, m_Constant()); }))
    traits.insert("constant-init");
  Block &body = loop->getRegion(0).front();
  for (Value yielded : body.getTerminator()->getOperands()) {
    auto argument = dyn_cast<BlockArgument>(yielded);
    if (argument && argument.getOwner() == &body)
      traits.insert(isIterArg(argument) ? "yields-iter-arg"
                                        : "yields-induction-variable");
    else if (yielded.getType().isIndex())
      traits.insert("index-iter-arg");
  }
}

static void addLoopTraits(LoopLikeOpInterface loop, FailureSignature &traits) {
  Operation *outermost = loop;
  unsigned depth = 1;
  for (Operation *op = loop; (op = op->getParentOfType<LoopLikeOpInterface>());
       outermost = op)
    traits.insert(++depth == 2 ? "loop-nest" : "deep-loop-nest");
  if (llvm::count_if(*loop->getBlock(), llvm::IsaPred<LoopLikeOpInterface>) > 1)
    traits.insert("sibling-loops");
  std::optional<SmallVector<Value>> inductionVariables =
      loop.getLoopInductionVars();
  if (!inductionVariables)
    return;
  addRangeTraits(loop, traits);
  if (inductionVariables->size() > 1)
    traits.insert("multi-dimensional-loop");
  if (llvm::any_of(*inductionVariables,
                   [](Value value) { return !value.getType().isIndex(); }))
    traits.insert("integer-induction-variable");
  if (auto forOp = dyn_cast<scf::ForOp>(*loop); forOp && forOp.getUnsignedCmp())
    traits.insert("unsigned-loop");
  if (isa<affine::AffineParallelOp>(*loop))
    return;
  if (llvm::any_of(loop->getOperands().drop_back(loop->getNumResults()),
                   [&](Value bound) {
                     return isa<BlockArgument>(bound) &&
                            lowering::isDefinedInside(bound, outermost);
                   }))
    traits.insert("outer-loop-bound");
  addIterArgTraits(loop, traits);
}

static void addTypeTraits(TypeRange types, FailureSignature &traits) {
  for (Type type : types) {
    if (auto memref = dyn_cast<MemRefType>(type)) {
      if (!memref.hasStaticShape())
        traits.insert("dynamic-shape");
      if (!memref.getLayout().isIdentity())
        traits.insert("layout");
    }
    Type element = getElementTypeOrSelf(type);
    if (element.isIntOrFloat() && !element.isInteger(32) &&
        !element.isInteger(1))
      traits.insert(debugString(element));
  }
}

static void addAffineExprTraits(Operation *op, FailureSignature &traits) {
  ArrayRef<AffineExpr> exprs;
  if (auto map = op->getAttrOfType<AffineMapAttr>("map"))
    exprs = map.getValue().getResults();
  if (auto ifOp = dyn_cast<affine::AffineIfOp>(op))
    exprs = ifOp.getIntegerSet().getConstraints();
  for (AffineExpr expr : exprs)
    expr.walk([&](AffineExpr subExpr) {
      if (!isa<AffineBinaryOpExpr>(subExpr) ||
          subExpr.getKind() == AffineExprKind::Add)
        return;
      if (subExpr.getKind() != AffineExprKind::Mul)
        traits.insert(subExpr.isPureAffine() ? "affine-division"
                                             : "semi-affine-expression");
      else if (!isa<affine::AffineIfOp>(op))
        traits.insert("scaled-index");
    });
}

FailureSignature collectProgramTraits(ModuleOp module) {
  FailureSignature traits;
  module.walk([&](Operation *op) {
    traits.emplace(getOpTrait(op));
    if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
      addLoopTraits(loop, traits);
    addTypeTraits(op->getOperandTypes(), traits);
    addTypeTraits(op->getResultTypes(), traits);
    if (lowering::getReductionKind(op) && isIterArg(op->getOperand(1)) &&
        !isIterArg(op->getOperand(0)))
      traits.insert("accumulator-on-right");
    addAffineExprTraits(op, traits);
    if (isa<memref::StoreOp, affine::AffineStoreOp>(op))
      traits.insert("store");
  });
  traits.erase("");
  return traits;
}

FailureSignature collectLoopHeaderTraits(ModuleOp module) {
  FailureSignature traits;
  module.walk([&](LoopLikeOpInterface loop) {
    traits.emplace(getOpTrait(loop));
    addLoopTraits(loop, traits);
  });
  traits.erase("yields-iter-arg");
  traits.erase("yields-induction-variable");
  return traits;
}

} // namespace redcheck::shrinker
