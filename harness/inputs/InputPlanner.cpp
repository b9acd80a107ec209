#include "harness/inputs/InputPlanner.h"

#include "harness/inputs/PatternPlanner.h"
#include "harness/inputs/SizePlanner.h"

namespace redcheck::harness {

InputPlan planInputs(RunReference runReference,
                     const InputPlanOptions &options) {
  using generator::DataPattern;
  using enum DataPattern::Kind;
  generator::ArgumentSpace space(options.parameters);
  SplitMix random(options.seed);
  InputPlanBuilder builder(runReference, options, space, random);
  SizePlanner sizes(builder, options, space, random);
  PatternPlanner patterns(builder, options, space);
  if (sizes.getStaticBytes() > generator::kMaxInputBytes)
    return {};

  sizes.addInitialSet();
  const std::optional<Fault> &fault = builder.getSets().front().outcome.fault;
  if (options.parameters.empty() ||
      (fault && fault->kind == FailureKind::ResourceLimit))
    return {builder.takeSets(), 1};
  patterns.addPatterns({Negative, Positive});
  sizes.addSmallSizes();
  patterns.addPatterns(
      {FullPrecision, Units, Extremes, Huge, Tiny, AllZero, Small});
  patterns.addPatterns({Fractions, AllMinimum, AllMaximum});
  size_t primarySetCount = builder.getSetCount();

  patterns.addSelectionPatterns();
  patterns.addComparisonPatterns();
  patterns.addWideSubscripts();
  sizes.addTileSizes();
  std::vector<size_t> sweptSets = sizes.addLargeSizes(
      [&](size_t setIndex) { patterns.addBoundaryPatterns(setIndex); });
  patterns.addSweeps(std::move(sweptSets));

  // Fill the plan up to `options.setCount` with random sizes and patterns.
  for (size_t attempt = 0; attempt < 4 * options.setCount && !builder.isFull();
       ++attempt) {
    sizes.addRandomSizes();
    patterns.addPatterns(
        {DataPattern::Kind(random.nextInRange(0, int64_t(Extremes)))});
  }
  return {builder.takeSets(), primarySetCount};
}

} // namespace redcheck::harness
