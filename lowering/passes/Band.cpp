#include "lowering/passes/Band.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace redcheck::lowering {

static MutableArrayRef<Region> getCombinerRegions(scf::ParallelOp loop) {
  return loop.getBody()->getTerminator()->getRegions();
}

GpuMapping getGpuMapping(scf::ParallelOp loop) {
  auto dims = loop->getAttrOfType<ArrayAttr>("mapping");
  if (!dims ||
      !llvm::all_of(dims, llvm::IsaPred<gpu::ParallelLoopDimMappingAttr>))
    return GpuMapping::Any;
  auto usesProcessor = [&](StringRef prefix) {
    return llvm::any_of(
        dims.getAsRange<gpu::ParallelLoopDimMappingAttr>(), [&](auto dim) {
          return stringifyEnum(dim.getProcessor()).starts_with(prefix);
        });
  };
  if (usesProcessor("block"))
    return usesProcessor("thread") ? GpuMapping::Any : GpuMapping::Blocks;
  return usesProcessor("thread") ? GpuMapping::Threads : GpuMapping::Sequential;
}

/// Returns the loop that forms the entire body of `outer` if it can be added to
/// the band that starts at `outermost`, or null.
static scf::ParallelOp getNextBandLoop(scf::ParallelOp outer,
                                       scf::ParallelOp outermost) {
  Block *body = outer.getBody();
  auto inner = dyn_cast<scf::ParallelOp>(body->front());
  if (!inner || !llvm::hasNItems(*body, 2) ||
      getGpuMapping(inner) != getGpuMapping(outer) ||
      !llvm::equal(inner.getResults(), body->getTerminator()->getOperands()) ||
      !llvm::all_of(inner.getOperands(), [&](Value operand) {
        return outermost.isDefinedOutsideOfLoop(operand);
      }))
    return nullptr;
  for (auto [init, innerCombiner, outerCombiner] :
       llvm::zip_equal(inner.getInitVals(), getCombinerRegions(inner),
                       getCombinerRegions(outer))) {
    const ReductionKind *kind = getReductionKind(outerCombiner);
    Attribute initValue;
    if (!kind || kind != getReductionKind(innerCombiner) ||
        !matchPattern(init, m_Constant(&initValue)) ||
        initValue != getIdentityAttr(*kind, init.getType()))
      return nullptr;
  }
  return inner;
}

Band::Band(scf::ParallelOp outermost) {
  for (scf::ParallelOp loop = outermost; loop;
       loop = getNextBandLoop(loop, outermost))
    loops.push_back(loop);
}

SmallVector<Combiner> Band::getCombiners() const {
  return llvm::to_vector_of<Combiner>(getCombinerRegions(getOutermostLoop()));
}

static Value buildProduct(Builder &b, ArrayRef<Value> factors) {
  Value product = factors.front();
  for (Value factor : factors.drop_front())
    product = b.createOrFold<arith::MulIOp>(product, factor);
  return product;
}

SmallVector<Value> Band::buildTripCounts(Builder &b) const {
  SmallVector<Value> tripCounts;
  for (scf::ParallelOp loop : loops) {
    size_t outerDimCount = tripCounts.size();
    // If a loop is not reached, its bounds may be poison and its step may be 0.
    auto guardIfUnreached = [&](Value value) {
      if (!outerDimCount || matchPattern(value, m_Constant()))
        return value;
      Value isReached = b.createOrFold<arith::CmpIOp>(
          arith::CmpIPredicate::ne,
          buildProduct(b, ArrayRef(tripCounts).take_front(outerDimCount)),
          buildIndex(b, 0));
      return b.createOrFold<arith::SelectOp>(isReached, value,
                                             buildIndex(b, 1));
    };
    for (auto [lower, upper, step] : llvm::zip_equal(
             loop.getLowerBound(), loop.getUpperBound(), loop.getStep())) {
      Value span = guardIfUnreached(b.createOrFold<arith::SubIOp>(
          b.createOrFold<arith::MaxSIOp>(upper, lower), lower));
      tripCounts.push_back(
          b.createOrFold<arith::CeilDivUIOp>(span, guardIfUnreached(step)));
    }
  }
  return tripCounts;
}

Value Band::buildTotalTripCount(Builder &b) const {
  return buildProduct(b, buildTripCounts(b));
}

scf::ForOp Band::moveIntoLoop(Builder &b, Value first, Value stride,
                              std::optional<ValueRange> inits) {
  SmallVector<Value> initValues =
      inits.value_or(getOutermostLoop().getInitVals());
  for (auto [initValue, combiner] : llvm::zip_equal(initValues, getCombiners()))
    if (!inits && combiner.kind)
      initValue = arith::ConstantOp::create(
          b, getIdentityAttr(*combiner.kind, initValue.getType()));
  SmallVector<Value> tripCounts = buildTripCounts(b);
  auto newLoop = scf::ForOp::create(
      b, first, buildProduct(b, tripCounts), stride, initValues,
      [](OpBuilder &, Location, Value, ValueRange) {});
  OpBuilder::InsertionGuard guard(b);
  Block *newBody = newLoop.getBody();
  b.setInsertionPointToStart(newBody);
  Value linearIndex = newLoop.getInductionVar();
  for (scf::ParallelOp loop : llvm::reverse(loops))
    for (unsigned dim = loop.getNumLoops(); dim-- > 0;) {
      Value index = linearIndex;
      if (Value tripCount = tripCounts.pop_back_val(); !tripCounts.empty()) {
        index = b.createOrFold<arith::RemUIOp>(linearIndex, tripCount);
        linearIndex = b.createOrFold<arith::DivUIOp>(linearIndex, tripCount);
      }
      loop.getInductionVars()[dim].replaceAllUsesWith(
          b.createOrFold<arith::AddIOp>(
              b.createOrFold<arith::MulIOp>(index, loop.getStep()[dim]),
              loop.getLowerBound()[dim]));
    }

  Operation *reduce = getBody()->getTerminator();
  newBody->getOperations().splice(newBody->end(), getBody()->getOperations(),
                                  getBody()->begin(), reduce->getIterator());
  b.setInsertionPointToEnd(newBody);
  SmallVector<Value> yieldedValues;
  for (auto [combiner, accumulator, value] :
       llvm::zip_equal(getCombiners(), newLoop.getRegionIterArgs(),
                       reduce->getOperands())) {
    auto buildCombination = [&] {
      return combiner.buildCombination(b, accumulator, value);
    };
    if (inits || combiner.kind)
      yieldedValues.push_back(buildCombination());
    else
      yieldedValues.push_back(
          buildIfElse(b,
                      arith::CmpIOp::create(b, arith::CmpIPredicate::ne,
                                            newLoop.getInductionVar(), first),
                      buildCombination, value));
  }
  scf::YieldOp::create(b, yieldedValues);
  return newLoop;
}

void Band::replaceWith(ValueRange results) {
  getOutermostLoop().replaceAllUsesWith(results);
  getOutermostLoop().erase();
}

scf::ForOp sequentializeBand(scf::ParallelOp loop) {
  Builder b(loop.getLoc(), loop);
  Band band(loop);
  Value zero = buildIndex(b, 0);
  scf::ForOp newLoop =
      band.moveIntoLoop(b, zero, buildIndex(b, 1), loop.getInitVals());
  band.replaceWith(newLoop.getResults());
  return newLoop;
}

void sequentializeAllLoops(Operation *root) {
  root->walk([](scf::ParallelOp loop) { sequentializeBand(loop); });
}

} // namespace redcheck::lowering
