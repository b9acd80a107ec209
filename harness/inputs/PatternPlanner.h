#ifndef REDCHECK_HARNESS_INPUTS_PATTERNPLANNER_H
#define REDCHECK_HARNESS_INPUTS_PATTERNPLANNER_H

#include "harness/inputs/InputPlanBuilder.h"

namespace redcheck::harness {

/// Adds input sets that reuse the sizes of earlier sets with other data
/// patterns. The plan must already have at least one set.
class PatternPlanner {
public:
  using DataPattern = generator::DataPattern;

  PatternPlanner(InputPlanBuilder &builder, const InputPlanOptions &options,
                 const generator::ArgumentSpace &space)
      : builder(builder), options(options),
        staticSizes(space.getStaticSizes()) {}

  /// Adds a set for each of `kinds`, and a sparse variant if rounding errors
  /// could mask a term of a sum.
  void addPatterns(std::initializer_list<DataPattern::Kind> kinds);
  /// Adds data with ties and extreme values for minima, maxima and comparisons.
  /// A short function gets more sets, since one run covers few comparison
  /// outcomes.
  void addSelectionPatterns();
  /// Adds data made of the constants that the function compares with, and data
  /// with a single outlier.
  void addComparisonPatterns();
  /// Adds subscripts and offsets that span each of the largest static sizes,
  /// if the function is well defined on them.
  void addWideSubscripts();
  /// Adds sets in which the first and the last element of set `setIndex` affect
  /// a result.
  void addBoundaryPatterns(size_t setIndex);
  /// Adds the sweeps of each set in `sweptSets` or, if that is empty, of the
  /// longest fitted set.
  void addSweeps(std::vector<size_t> sweptSets);

private:
  /// A pattern whose phases from 0 to `length` - 1 together make every element
  /// of set `setIndex` affect a result.
  struct Sweep {
    size_t setIndex;
    DataPattern pattern;
    uint64_t length;
  };

  /// Evaluates `request`. If it is ill-defined, retries with scalars that are
  /// valid sizes, and then also with buffers of valid subscripts.
  EvaluatedInput evaluateWithFallback(generator::InputRequest request,
                                      uint64_t maxSteps);
  /// Adds a set with the sizes of set `setIndex` and the data of `pattern`.
  /// Returns true if it was added and its run did not fault.
  bool addPattern(size_t setIndex, const DataPattern &pattern,
                  bool treatsScalarsAsData = false);
  /// Returns `shortCount` if a run of the function takes few steps, and
  /// `longCount` otherwise.
  unsigned chooseRoundCount(unsigned shortCount, unsigned longCount) const;
  /// Returns the index of the fitted set that takes the most steps, or 0 if
  /// there is no fitted set.
  size_t findLongestFittedSet() const;
  DataPattern::Background getSumBackground() const;
  /// Returns a sparse pattern with which each term of the float sums of set
  /// `setIndex` is detectable. Its period is 1 if dense data is sufficient.
  DataPattern findSparsePattern(size_t setIndex);
  /// Appends the sweeps that apply to set `setIndex` to `sweeps`.
  void collectSweeps(size_t setIndex, std::vector<Sweep> &sweeps);

  InputPlanBuilder &builder;
  const InputPlanOptions &options;
  std::vector<int64_t> staticSizes;
};

} // namespace redcheck::harness

#endif
