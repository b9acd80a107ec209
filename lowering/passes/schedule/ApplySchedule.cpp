#include "lowering/passes/DependenceAnalysis.h"
#include "lowering/passes/IRUtils.h"
#include "lowering/passes/Passes.h"
#include "lowering/passes/Speculation.h"
#include "lowering/passes/schedule/LoopTransforms.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace redcheck::lowering {

#define GEN_PASS_DEF_APPLYSCHEDULE
#include "lowering/passes/Passes.h.inc"

namespace schedule {
namespace {

constexpr int64_t kMaxTileSize = 1 << 30;
constexpr int64_t kMaxUnrollFactor = 1024;
/// Limits code growth, since each unroll step multiplies the size of a nest.
constexpr int64_t kMaxUnrolledOps = 1 << 20;

/// Ensures that neither the end of a tile nor the range of a loop overflows.
constexpr int64_t kMaxLoopBound = (int64_t(1) << 62) - 1;

bool hasOutOfRangeBound(Loop loop) {
  bool isOutOfRange = false;
  auto checkBound = [&](int64_t bound) {
    isOutOfRange |= bound > kMaxLoopBound || bound < -kMaxLoopBound;
  };
  for (Value operand : loop.getControlOperands())
    checkBound(getConstantIntValue(operand).value_or(0));
  for (AffineMap map : {loop.getLowerBoundMap(), loop.getUpperBoundMap()})
    for (AffineExpr bound : map.getResults())
      if (auto constant = dyn_cast<AffineConstantExpr>(bound))
        checkBound(constant.getValue());
  return isOutOfRange;
}

/// Returns true if the validity of some affine op depends on `value` being a
/// valid symbol.
bool isUsedAsSymbol(Value value) {
  SetVector<Value> symbols;
  symbols.insert(value);
  for (size_t index = 0; index < symbols.size(); ++index) {
    Value symbol = symbols[index];
    if (!affine::isValidSymbol(symbol))
      continue;
    for (Operation *user : symbol.getUsers()) {
      symbols.insert_range(user->getResults());
      auto loop = dyn_cast<Loop>(user);
      auto store = dyn_cast<affine::AffineStoreOp>(user);
      if (loop ? llvm::is_contained(loop.getControlOperands(), symbol)
          : store
              ? llvm::is_contained(store.getMapOperands(), symbol)
              : isa_and_nonnull<affine::AffineDialect>(user->getDialect()) &&
                    !isa<affine::AffineYieldOp>(user))
        return true;
    }
  }
  return false;
}

/// Emits an error if the schedule steps cannot rebuild `loop` and its body.
LogicalResult checkRebuildable(Loop loop) {
  if (hasNonPositiveDivisor(loop))
    return emitLoopError(loop) << "has a divisor that is not positive";
  if (hasOutOfRangeBound(loop))
    return emitLoopError(loop)
           << "has a bound of magnitude greater than " << kMaxLoopBound
           << ", which may overflow when tiled";
  // An op that defines a symbol must be pure, and an op with regions may no
  // longer be pure once it is rebuilt.
  if (Operation *op = findOp(loop.getBody(), [](Operation *nestedOp) {
        return nestedOp->getNumRegions() &&
               llvm::any_of(nestedOp->getResults(), isUsedAsSymbol);
      }))
    return emitLoopError(loop)
           << "uses a result of " << op->getName() << " as an affine symbol";
  return success();
}

/// Applies the steps of one schedule to the loops inside `scope`.
class Scheduler {
public:
  explicit Scheduler(Operation *scope) : scope(scope) {}

  LogicalResult applySchedule(const DependenceAnalysis &analysis) {
    auto steps = scope->getAttrOfType<ArrayAttr>(kScheduleAttrName);
    if (!steps)
      return emitStepError() << "expected a list of steps";
    scope->removeAttr(kScheduleAttrName);
    DenseSet<Attribute> names;
    for (Loop loop : collectLoops([](Loop) { return true; })) {
      if (Attribute name = loop->getAttr(kLoopNameAttrName);
          name && !names.insert(name).second)
        return emitLoopError(loop) << "has the same name as another loop";
      if (failed(checkRebuildable(loop)))
        return failure();
      // Internal attributes that are already present in the input are not
      // trusted.
      for (StringRef attrName :
           {kIndependentAttrName, kMaxTripCountAttrName, kParallelAttrName})
        loop->removeAttr(attrName);
      Operation *nest = loop;
      for (Operation *op = loop; op != scope; op = op->getParentOp())
        nest = isa<Loop>(op) ? op : nest;
      if (!analysis.findConflictingOp(loop.getBody()->getArgument(0), nest))
        loop->setAttr(kIndependentAttrName, UnitAttr::get(scope->getContext()));
    }
    for (Attribute stepAttr : steps) {
      step = dyn_cast<DictionaryAttr>(stepAttr);
      if (failed(applyStep()))
        return failure();
    }
    // Parallelize last, because the other steps require sequential loops.
    for (Loop loop : collectLoops([](Loop candidate) {
           return candidate->hasAttr(kParallelAttrName);
         }))
      if (failed(parallelizeLoop(loop)))
        return failure();
    scope->walk([](Loop loop) {
      for (StringRef name :
           {kLoopNameAttrName, kIndependentAttrName, kMaxTripCountAttrName})
        loop->removeAttr(name);
    });
    return success();
  }

private:
  InFlightDiagnostic emitStepError() const {
    InFlightDiagnostic diagnostic =
        emitError(scope->getLoc(), "illegal schedule: ");
    if (step)
      diagnostic << step << ": ";
    return diagnostic;
  }

  /// Returns the loops that satisfy `predicate`, inner loops first. Searches
  /// `root`, or `scope` if `root` is null.
  SmallVector<Loop> collectLoops(function_ref<bool(Loop)> predicate,
                                 Operation *root = nullptr) const {
    SmallVector<Loop> loops;
    (root ? root : scope)->walk([&](Loop loop) {
      if (predicate(loop))
        loops.push_back(loop);
    });
    return loops;
  }

  /// Returns the loops named `name`. There may be several if an outer loop has
  /// been unrolled.
  SmallVector<Loop> findLoopsByName(Attribute name,
                                    Operation *root = nullptr) const {
    return collectLoops(
        [&](Loop loop) { return loop->getAttr(kLoopNameAttrName) == name; },
        root);
  }

  LogicalResult
  forEachNamedLoop(Attribute name,
                   function_ref<LogicalResult(Loop)> action) const {
    SmallVector<Loop> loops = findLoopsByName(name);
    if (loops.empty())
      return emitStepError() << "no affine.for is named " << name;
    return success(llvm::all_of(
        loops, [&](Loop loop) { return succeeded(action(loop)); }));
  }

  /// Returns the integer parameter `key` of the current step. Emits an error
  /// and returns 0 unless it is in [1, `maxValue`].
  int64_t getIntegerParameter(StringRef key, int64_t maxValue) const {
    auto value = step.getAs<IntegerAttr>(key);
    int64_t intValue = value ? value.getValue().trySExtValue().value_or(0) : 0;
    if (intValue >= 1 && intValue <= maxValue)
      return intValue;
    emitStepError() << "expected a " << key << " from 1 to " << maxValue;
    return 0;
  }

  LogicalResult applyStep() {
    auto hasExactKeys = [&](std::initializer_list<StringRef> keys) {
      return step && step.size() == keys.size() &&
             llvm::all_of(keys,
                          [&](StringRef key) { return step.contains(key); });
    };
    if (hasExactKeys({"block", "size", "into"}))
      return applyBlock();
    if (hasExactKeys({"permute"}))
      return applyPermute();
    if (hasExactKeys({"unroll", "factor"}))
      return applyUnroll(step.get("unroll"), /*shouldJam=*/false);
    if (hasExactKeys({"unroll_and_jam", "factor"}))
      return applyUnroll(step.get("unroll_and_jam"), /*shouldJam=*/true);
    if (hasExactKeys({"parallel"}))
      return forEachNamedLoop(step.get("parallel"), [](Loop loop) {
        loop->setAttr(kParallelAttrName, UnitAttr::get(loop.getContext()));
        return success();
      });
    return emitStepError()
           << "expected {block, size, into}, {permute}, {unroll, factor}, "
              "{unroll_and_jam, factor} or {parallel}";
  }

  LogicalResult applyBlock() {
    auto names = step.getAs<ArrayAttr>("into");
    if (!names || names.size() != 2 || names[0] == names[1] ||
        !findLoopsByName(names[0]).empty() ||
        !findLoopsByName(names[1]).empty())
      return emitStepError()
             << "expected 'into' to list two distinct, unused loop names";
    int64_t size = getIntegerParameter("size", kMaxTileSize);
    return !size ? failure()
                 : forEachNamedLoop(
                       step.get("block"), [&](Loop loop) -> LogicalResult {
                         if (loop.getStepAsInt() > kMaxTileSize)
                           return emitLoopError(loop)
                                  << "has step " << loop.getStepAsInt()
                                  << ", which exceeds the maximum of "
                                  << kMaxTileSize;
                         tileLoop(loop, size)
                             ->setAttr(kLoopNameAttrName, names[0]);
                         loop->setAttr(kLoopNameAttrName, names[1]);
                         loop->removeAttr(kParallelAttrName);
                         return success();
                       });
  }

  LogicalResult applyUnroll(Attribute name, bool shouldJam) {
    int64_t factor = getIntegerParameter("factor", kMaxUnrollFactor);
    int64_t unrolledOpCount = 0;
    return !factor
               ? failure()
               : forEachNamedLoop(name, [&](Loop loop) -> LogicalResult {
                   loop->walk([&](Operation *) { unrolledOpCount += factor; });
                   if (unrolledOpCount > kMaxUnrolledOps ||
                       loop.getStepAsInt() > kMaxTileSize)
                     return emitLoopError(loop)
                            << "cannot be unrolled by factor " << factor
                            << ": the limits are " << kMaxUnrolledOps
                            << " ops after unrolling and a step of "
                            << kMaxTileSize;
                   return unrollLoop(loop, factor, shouldJam);
                 });
  }

  /// Permutes the loops listed in `names`. Any other loops between them keep
  /// their positions.
  LogicalResult permuteNamedLoops(Loop outermost, ArrayAttr names) const {
    SmallVector<Loop> namedLoops;
    for (Attribute name : names) {
      SmallVector<Loop> matches = findLoopsByName(name, outermost);
      if (matches.size() != 1)
        return emitLoopError(outermost)
               << "must contain exactly one loop named " << name;
      namedLoops.push_back(matches.front());
    }
    SmallVector<Loop> nest;
    Loop innermost = *llvm::max_element(
        namedLoops, [](Loop a, Loop b) { return a->isProperAncestor(b); });
    for (Loop loop = innermost; loop && outermost->isAncestor(loop);
         loop = dyn_cast<Loop>(loop->getParentOp()))
      nest.insert(nest.begin(), loop);
    SmallVector<Loop> order = nest;
    ArrayRef<Loop> remainingLoops = namedLoops;
    for (Loop &entry : order)
      if (llvm::is_contained(namedLoops, entry))
        entry = remainingLoops.consume_front();
    if (!remainingLoops.empty())
      return emitLoopError(outermost)
             << "and the other loops to permute are not directly nested "
                "in each other";
    return permuteLoops(nest, order);
  }

  LogicalResult applyPermute() {
    auto names = step.getAs<ArrayAttr>("permute");
    if (!names || names.empty() ||
        DenseSet<Attribute>(names.begin(), names.end()).size() != names.size())
      return emitStepError()
             << "expected 'permute' to list distinct loop names";
    // `loops` is in post-order, so the loop that contains the others is last.
    SmallVector<Loop> loops = collectLoops([&](Loop loop) {
      return llvm::is_contained(names, loop->getAttr(kLoopNameAttrName));
    });
    return forEachNamedLoop(
        loops.empty() ? names[0] : loops.back()->getAttr(kLoopNameAttrName),
        [&](Loop outermost) { return permuteNamedLoops(outermost, names); });
  }

  Operation *scope;
  DictionaryAttr step;
};

} // namespace
} // namespace schedule

namespace {

struct ApplySchedule : impl::ApplyScheduleBase<ApplySchedule> {
  using Base::Base;

  void runOnOperation() override {
    WalkResult result = getOperation()->walk([&](Operation *op) -> WalkResult {
      if (!op->hasAttr(schedule::kScheduleAttrName))
        return WalkResult::advance();
      if (!isa<FunctionOpInterface>(op))
        return emitError(op->getLoc(), "illegal schedule: the ")
               << schedule::kScheduleAttrName
               << " attribute must be attached to a function";
      return schedule::Scheduler(op).applySchedule(
          {getOperation(), disjointArgs});
    });
    if (result.wasInterrupted())
      signalPassFailure();
  }
};

} // namespace
} // namespace redcheck::lowering
