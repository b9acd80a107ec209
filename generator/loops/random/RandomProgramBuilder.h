#ifndef REDCHECK_GENERATOR_LOOPS_RANDOM_RANDOMPROGRAMBUILDER_H
#define REDCHECK_GENERATOR_LOOPS_RANDOM_RANDOMPROGRAMBUILDER_H

#include "core/SplitMix.h"
#include "generator/Features.h"
#include "generator/loops/Program.h"

namespace redcheck::generator {

/// Builds one random program. The result must be passed to `normalize`.
class RandomProgramBuilder {
public:
  RandomProgramBuilder(uint64_t seed, const FeatureOverrides &overrides);

  Program build();

  /// The features that `build` used.
  Features usedFeatures;

private:
  /// A loop nest under construction. Level 0 is outside all of its loops, and
  /// level N is inside the first N.
  struct LoopNest {
    std::vector<Loop> loops;
    /// The statements that precede and follow the nested loop, indexed by
    /// level.
    std::vector<Block> before;
    std::vector<Block> after;

    size_t getDepth() const { return loops.size(); }
  };

  // RandomProgramBuilder.cpp
  /// Returns true with a probability of `percent` percent.
  bool sampleBool(unsigned percent) { return random.nextBelow(100) < percent; }
  bool isEnabled(Feature feature) const {
    return enabledFeatures[size_t(feature)];
  }
  /// If `feature` is enabled, returns true with a probability of `percent`
  /// percent and then records it in `usedFeatures`.
  bool sampleFeature(Feature feature, unsigned percent = 50);
  ScalarType sampleType();
  const ReductionKind *sampleCombiner(ScalarType type);
  Id addSymbol(Symbol symbol);
  LValue addVariable(ScalarType type, Variable::InitKind initKind);
  void addBranches(Block &block, size_t level);
  Block assembleBlock(LoopNest &nest, size_t level);
  Block generateNest();

  // Loops.cpp
  LoopForm sampleLoopForm();
  IndexExpr generateBound(int64_t value, bool isUpper, int64_t oppositeBound);
  void sampleInductionVariable(Loop &loop);
  Loop generateLoop(size_t depth, int64_t tripCount);
  std::vector<Loop> generateLoops();

  // Memory.cpp
  IndexExpr perturbSubscript(IndexExpr subscript, size_t level);
  /// Returns `rank` subscripts over the induction variables at `loopDepths`. If
  /// there are more loops than subscripts, a subscript sums several.
  std::vector<IndexExpr> generateSubscripts(std::vector<size_t> loopDepths,
                                            size_t rank);
  LValue addArray(ScalarType type, std::vector<IndexExpr> subscripts);
  /// Returns a random variant of `lvalue` that may use a view, another element
  /// or another kind of access.
  LValue perturbAccess(LValue lvalue, size_t level);
  /// Returns an array element to read, indexed by the loops at depths
  /// [`beginDepth`, `endDepth`).
  LValue generateInput(ScalarType type, size_t beginDepth, size_t endDepth);
  /// Like `generateInput`, but returns an array element to write.
  LValue generateOutput(ScalarType type, size_t beginDepth, size_t endDepth);

  // Statements.cpp
  IndexExpr generateIndexExpr(size_t level);
  Value generateLeaf(ScalarType type, size_t level);
  Value generateValue(ScalarType type, size_t level);
  Update generateUpdate(LValue target, const ReductionKind *combiner,
                        Value value);
  void addExtraYields(LoopNest &nest, const LValue &accumulator, size_t level);
  void addAccumulation(LoopNest &nest, const LValue &accumulator,
                       const ReductionKind *combiner, size_t level);
  void addReduction(LoopNest &nest);
  void addMap(LoopNest &nest);
  void addStencil(LoopNest &nest);
  void addCollectiveUpdate(LoopNest &nest);

  SplitMix random;
  Features enabledFeatures;
  /// The loop forms that are not disabled, each repeated by its weight.
  std::vector<LoopForm> weightedForms;
  LoopForm mainForm = LoopForm::ScfFor;
  Program program;
  /// The loops of the current nest.
  std::vector<Loop> loops;
  /// The array elements that have been generated for reading and for writing.
  std::vector<LValue> inputs;
  std::vector<LValue> outputs;
  /// The accumulators of the current nest, each with the level at which it is
  /// initialized.
  std::vector<std::pair<LValue, size_t>> accumulators;
  std::optional<ScalarType> lastType;
};

} // namespace redcheck::generator

#endif
