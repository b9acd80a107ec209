#include "lowering/passes/Band.h"
#include "lowering/passes/DependenceAnalysis.h"
#include "lowering/passes/IRUtils.h"
#include "lowering/passes/OpenMpDeclarations.h"
#include "lowering/passes/Passes.h"
#include "lowering/passes/ReductionChain.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace redcheck::lowering {

#define GEN_PASS_DEF_PARALLELTOOPENMP
#include "lowering/passes/Passes.h.inc"

/// Returns the reduction kind with which `op` updates an array element, if `op`
/// is an atomic or the store of a load-combine-store sequence and the element's
/// value has no other uses. Otherwise returns null.
static const ReductionKind *getUpdateKind(Operation *op) {
  if (auto atomic = dyn_cast<memref::AtomicRMWOp>(op)) {
    std::string name = "arith." + stringifyEnum(atomic.getKind()).str();
    const ReductionKind *kind = findReductionKind(name);
    return !op->use_empty() ? nullptr
           : kind           ? kind
                            : findReductionKind(name + "i");
  }
  if (auto store = dyn_cast<memref::StoreOp>(op)) {
    for (Operation *load = op->getPrevNode(); load; load = load->getPrevNode())
      if (findOp(load, [&](Operation *nestedOp) {
            return llvm::is_contained(nestedOp->getOperands(),
                                      store.getMemRef());
          }))
        return isa<memref::LoadOp>(load) && load->hasOneUse() &&
                       *load->user_begin() ==
                           store.getValue().getDefiningOp() &&
                       load->getOperands() == op->getOperands().drop_front() &&
                       store.getValue().hasOneUse()
                   ? getReductionKind(*load->user_begin())
                   : nullptr;
  }
  return nullptr;
}

using ArrayReductions = llvm::MapVector<Value, const ReductionKind *>;

/// Returns the arrays defined outside `loop` whose only uses in `loop` are
/// updates of a single reduction kind.
static ArrayReductions findAccumulatedArrays(Operation *loop) {
  llvm::MapVector<Value, SmallVector<Operation *>> users;
  loop->walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      if (auto type = dyn_cast<MemRefType>(operand.getType());
          type && type.getLayout().isIdentity() && !type.getMemorySpace() &&
          !isDefinedInside(operand, loop) && !isa<memref::DimOp>(op))
        users[operand].push_back(op);
  });
  ArrayReductions arrays;
  for (auto &[array, ops] : users) {
    auto updates = llvm::filter_to_vector(
        ops, [](Operation *op) { return !isa<memref::LoadOp>(op); });
    // Each store is paired with one load. Any other load disqualifies the
    // array.
    size_t pairedLoadCount =
        llvm::count_if(updates, llvm::IsaPred<memref::StoreOp>);
    if (!updates.empty() && updates.size() + pairedLoadCount == ops.size() &&
        isReducibleType(getElementTypeOrSelf(array)) &&
        getUpdateKind(updates.front()) &&
        llvm::all_equal(llvm::map_range(updates, getUpdateKind)))
      arrays[array] = getUpdateKind(updates.front());
  }
  return arrays;
}

/// Replaces the updates of `array` in `loop` by non-atomic updates of the
/// thread-private `privateCopy`.
static void privatizeArray(Operation *loop, Value array,
                           const ReductionKind &kind, Value privateCopy) {
  for (OpOperand &use : llvm::make_early_inc_range(array.getUses())) {
    Operation *op = use.getOwner();
    if (!loop->isAncestor(op))
      continue;
    use.set(privateCopy);
    if (auto store = dyn_cast<memref::StoreOp>(op))
      ReductionChain{.combiners = {store.getValue().getDefiningOp()}}
          .dropPoisonFlags();
    if (auto atomic = dyn_cast<memref::AtomicRMWOp>(op)) {
      Builder b(op->getLoc(), op);
      Value current =
          memref::LoadOp::create(b, privateCopy, atomic.getIndices());
      memref::StoreOp::create(b,
                              buildCombine(b, kind, current, atomic.getValue()),
                              privateCopy, atomic.getIndices());
      atomic.erase();
    }
  }
}

/// Returns the entry block of the function or `omp.parallel` whose stack frame
/// `op` uses, or null if an unsupported op is nested between the two.
static Block *getAllocaBlock(Operation *op) {
  do
    op = op->getParentOp();
  while (isa<scf::ForOp, scf::IfOp, scf::WhileOp, scf::IndexSwitchOp,
             scf::ExecuteRegionOp, omp::WsloopOp, omp::LoopNestOp>(op));
  return isa<func::FuncOp, omp::ParallelOp>(op) ? &op->getRegion(0).front()
                                                : nullptr;
}

/// Returns true if `op` is an alloca in a loop that does not release stack
/// memory between iterations.
static bool isRepeatedAlloca(Operation *op) {
  if (!isa<memref::AllocaOp>(op))
    return false;
  for (; !op->getParentOp()->hasTrait<OpTrait::AutomaticAllocationScope>();
       op = op->getParentOp())
    if (isa<scf::WhileOp>(op->getParentOp()) ||
        !op->getParentRegion()->hasOneBlock())
      return true;
  return false;
}

namespace {

struct ParallelToOpenMp : impl::ParallelToOpenMpBase<ParallelToOpenMp> {
  using Base::Base;

  void runOnOperation() override {
    OpenMpDeclarations moduleDeclarations(getOperation());
    declarations = &moduleDeclarations;
    DependenceAnalysis moduleAnalysis(getOperation(), disjointArgs);
    analysis = &moduleAnalysis;
    // Threads that call the same function may share the arrays that it updates.
    DenseSet<Operation *> parallelCallees = collectTransitiveCallees(
        getOperation(),
        llvm::IsaPred<scf::ParallelOp, scf::ForallOp, affine::AffineParallelOp,
                      omp::ParallelOp, gpu::LaunchOp>);
    for (auto function : llvm::to_vector(getOperation().getOps<func::FuncOp>()))
      visitRegions(function, parallelCallees.contains(function));
  }

  void visitRegions(Operation *op, bool isNested) {
    for (Region &region : op->getRegions())
      for (Operation &inner : llvm::make_early_inc_range(region.getOps()))
        visitOp(&inner, isNested);
  }

  void visitOp(Operation *op, bool isNested) {
    ArrayReductions arrays =
        isNested ? ArrayReductions() : findArrayReductions(op);
    auto loop = dyn_cast<scf::ParallelOp>(op);
    if (!loop && arrays.empty())
      return visitRegions(op, isNested);
    if (StringRef errorMessage = getUnsupportedReason(op);
        !errorMessage.empty()) {
      emitRemark(op->getLoc(), "not converted: ") << errorMessage;
      return visitRegions(op, isNested);
    }
    if (isNested && !loop.getNumResults())
      return visitRegions(sequentializeBand(loop), isNested);
    if (!loop)
      loop =
          convertToScfParallel(cast<scf::ForOp>(op), *matchReductionChains(op));
    if (!arrays.empty())
      loop.getBody()->walk(
          [](scf::ParallelOp inner) { sequentializeBand(inner); });
    visitRegions(convertToWsloop(loop, arrays), /*isNested=*/true);
  }

  /// Returns the arrays to reduce through thread-private copies. This is
  /// cheaper than atomics, and allows a sequential loop to be parallelized.
  ArrayReductions findArrayReductions(Operation *op) {
    auto forOp = dyn_cast<scf::ForOp>(op);
    if (forOp ? !forOp.getInductionVar().getType().isIndex() ||
                    forOp.getUnsignedCmp() || !matchReductionChains(op)
              : !isa<scf::ParallelOp>(op))
      return {};

    ArrayReductions arrays = findAccumulatedArrays(op);
    auto candidates = llvm::to_vector(llvm::make_first_range(arrays));
    BlockArgument inductionVariable = op->getRegion(0).getArgument(0);
    if (candidates.empty() ||
        analysis->findConflictingOp(inductionVariable, op, candidates))
      return {};
    arrays.remove_if([&](const auto &entry) {
      return !analysis->findConflictingOp(
          inductionVariable, op,
          llvm::filter_to_vector(
              candidates, [&](Value other) { return other != entry.first; }));
    });
    return arrays;
  }

  /// Returns the reason why `loop` cannot be converted, or an empty string if
  /// it can.
  static StringRef getUnsupportedReason(Operation *loop) {
    if (!getAllocaBlock(loop))
      return "the loop is nested in another parallel construct or "
             "allocation scope";
    if (isa<scf::ParallelOp>(loop) &&
        !llvm::all_of(Band(cast<scf::ParallelOp>(loop)).getCombiners(),
                      [](const Combiner &combiner) { return combiner.kind; }))
      return "a combiner has no known identity";
    if (findOp(loop, [](Operation *op) {
          return isa<memref::AllocaOp>(op) && op->getNumOperands();
        }))
      return "the loop contains a dynamically sized memref.alloca, "
             "which cannot be hoisted";
    if (findOp(loop, isRepeatedAlloca))
      return "the loop contains a memref.alloca that may execute again "
             "while its memory is live";
    return "";
  }

  /// Converts `loop` to an OpenMP worksharing loop, and returns the
  /// `omp.loop_nest`.
  Operation *convertToWsloop(scf::ParallelOp loop,
                             const ArrayReductions &arrays) {
    Builder b(loop.getLoc(), loop);
    auto allocaBuilder =
        Builder::atBlockBegin(loop.getLoc(), getAllocaBlock(loop));
    omp::WsloopOperands clauses;
    auto addAccumulator = [&](Value init, const ReductionKind &kind,
                              bool isByRef) {
      storeAccumulator(b, init,
                       clauses.reductionVars.emplace_back(buildAccumulatorSlot(
                           allocaBuilder, init.getType())));
      clauses.reductionSyms.push_back(
          declarations->getOrCreateDeclaration(kind, init.getType(), isByRef));
      clauses.reductionByref.push_back(isByRef);
    };
    SmallVector<Combiner> combiners = Band(loop).getCombiners();
    for (auto [init, combiner] : llvm::zip_equal(loop.getInitVals(), combiners))
      addAccumulator(init, *combiner.kind, byRef);
    for (auto [array, kind] : arrays)
      addAccumulator(array, *kind, /*isByRef=*/true);

    auto parallelOp = omp::ParallelOp::create(b);
    for (auto [result, slot] :
         llvm::zip(loop.getResults(), clauses.reductionVars))
      result.replaceAllUsesWith(loadAccumulator(b, slot, result.getType()));
    b.createBlock(&parallelOp.getRegion());
    auto wsloop = omp::WsloopOp::create(b, clauses);
    omp::TerminatorOp::create(b);
    Block *wrapper = b.createBlock(&wsloop.getRegion());
    for (Value slot : clauses.reductionVars)
      wrapper->addArgument(slot.getType(), b.getLoc());
    auto nest = omp::LoopNestOp::create(
        b, loop.getNumLoops(), loop.getLowerBound(), loop.getUpperBound(),
        loop.getStep(),
        /*loop_inclusive=*/false, /*tile_sizes=*/nullptr);
    nest.getRegion().takeBody(loop.getRegion());
    loop.erase();

    Block &body = nest.getRegion().front();
    Operation *reduce = body.getTerminator();
    b.setInsertionPoint(reduce);
    for (auto [contribution, combiner, slot] :
         llvm::zip(reduce->getOperands(), combiners, wrapper->getArguments()))
      storeAccumulator(b,
                       combiner.buildCombination(
                           b, loadAccumulator(b, slot, contribution.getType()),
                           contribution),
                       slot);
    omp::YieldOp::create(b, ValueRange());
    reduce->erase();
    for (auto [array, slot] : llvm::zip_equal(
             arrays, wrapper->getArguments().drop_front(combiners.size()))) {
      b.setInsertionPointToStart(&body);
      privatizeArray(nest, array.first, *array.second,
                     loadAccumulator(b, slot, array.first.getType()));
    }
    nest.walk([&](memref::AllocaOp alloca) {
      if (getAllocaBlock(alloca) == wsloop->getBlock())
        alloca->moveBefore(wsloop);
    });
    return nest;
  }

  OpenMpDeclarations *declarations = nullptr;
  const DependenceAnalysis *analysis = nullptr;
};

} // namespace
} // namespace redcheck::lowering
