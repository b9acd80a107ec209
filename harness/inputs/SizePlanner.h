#ifndef REDCHECK_HARNESS_INPUTS_SIZEPLANNER_H
#define REDCHECK_HARNESS_INPUTS_SIZEPLANNER_H

#include "harness/inputs/InputPlanBuilder.h"

#include <set>

namespace redcheck::harness {

/// Adds input sets that differ in their dynamic dimensions and scalar bounds.
class SizePlanner {
public:
  SizePlanner(InputPlanBuilder &builder, const InputPlanOptions &options,
              const generator::ArgumentSpace &space, SplitMix &random);

  /// Returns the size in bytes of an input set whose size variables are all 1.
  double getStaticBytes() const { return staticBytes; }

  /// Adds the first set of the plan, which may be ill-defined.
  void addInitialSet();
  /// Adds small sizes, including those that make loops empty.
  void addSmallSizes();
  /// Adds multiples of common tile sizes, and sizes at and near the constants
  /// of the function.
  void addTileSizes();
  /// Makes each of the last size variables large in turn. Returns the indices
  /// of the sets that are small enough for a sweep, and calls `onLargerSet`
  /// with the index of every other set right after adding it. Sets in which no
  /// loop depends on the variable are excluded from both.
  std::vector<size_t>
  addLargeSizes(llvm::function_ref<void(size_t)> onLargerSet);
  /// Adds at most one set with random sizes.
  void addRandomSizes();

private:
  using SizeAssignment = generator::SizeAssignment;

  /// Returns the step limit of a run whose sizes are near those of the first
  /// set.
  uint64_t getMaxSmallSetSteps() const;
  /// Assigns `size` to every variable. Scalars may be loop bounds, so they are
  /// clamped to the smallest static size.
  SizeAssignment makeUniformSizes(int64_t size) const;
  /// Returns `sizes` with the n-th scalar replaced by `getValue(n, oldValue)`.
  SizeAssignment
  mapScalars(SizeAssignment sizes,
             llvm::function_ref<int64_t(size_t, int64_t)> getValue) const;
  /// Adds a set with sizes near `sizes`, unless `sizes` was already tried.
  void addSizes(const SizeAssignment &sizes, unsigned maxAttempts);
  /// Adds a set with sizes near `sizes` that runs without a fault and within
  /// the tile budget. Returns true if it was added or is a duplicate.
  bool addTileSet(const SizeAssignment &sizes, unsigned maxAttempts);

  InputPlanBuilder &builder;
  const InputPlanOptions &options;
  const generator::ArgumentSpace &space;
  SplitMix &random;
  SizeSearch search;
  size_t variableCount;
  std::vector<int64_t> staticSizes;
  double staticBytes;
  std::set<SizeAssignment> triedSizes;
};

} // namespace redcheck::harness

#endif
