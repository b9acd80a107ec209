#include "harness/inputs/PatternPlanner.h"

#include "core/Decidability.h"

#include <cmath>

namespace redcheck::harness {

using generator::DataPattern;
using generator::InputRequest;
using enum DataPattern::Kind;

/// The step budget of all sweeps. It applies only if no set count is requested,
/// and only after the first `kMinSweepLength` phases.
static constexpr uint64_t kMaxSweepSteps = 4'000'000;
static constexpr uint64_t kMinSweepLength = 32;
static constexpr uint64_t kMaxSweepLength = 512;

EvaluatedInput PatternPlanner::evaluateWithFallback(InputRequest request,
                                                    uint64_t maxSteps) {
  EvaluatedInput input = builder.evaluate(request, maxSteps);
  if (!input.isWellDefined() &&
      std::exchange(request.treatsScalarsAsData, false))
    input = builder.evaluate(request, maxSteps);
  if (input.outcome.fault && !std::exchange(request.usesSubscripts, true))
    if (EvaluatedInput fallback = builder.evaluate(request, maxSteps);
        fallback.isWellDefined())
      return fallback;
  return input;
}

bool PatternPlanner::addPattern(size_t setIndex, const DataPattern &pattern,
                                bool treatsScalarsAsData) {
  constexpr uint64_t kMinSteps = 100'000;
  const EvaluatedInput &baseSet = builder.getSets()[setIndex];
  return !builder.isFull() &&
         builder.addSet(evaluateWithFallback(
             {.sizes = baseSet.request.sizes,
              .pattern = pattern,
              .usesSubscripts = baseSet.request.usesSubscripts,
              .treatsScalarsAsData = treatsScalarsAsData,
              .padsLayouts = builder.getSetCount() % 2 == 1},
             kMinSteps + 4 * baseSet.outcome.statistics.steps));
}

unsigned PatternPlanner::chooseRoundCount(unsigned shortCount,
                                          unsigned longCount) const {
  constexpr uint64_t kMaxSteps = 2000;
  return builder.getSets().front().outcome.statistics.steps <= kMaxSteps
             ? shortCount
             : longCount;
}

size_t PatternPlanner::findLongestFittedSet() const {
  const std::vector<size_t> &fittedSets = builder.getFittedSets();
  return fittedSets.empty()
             ? 0
             : *std::ranges::max_element(fittedSets, {}, [&](size_t index) {
                 return builder.getSets()[index].outcome.statistics.steps;
               });
}

DataPattern::Background PatternPlanner::getSumBackground() const {
  return options.hints.hasExponential ? DataPattern::Background::Masked
                                      : DataPattern::Background::Zero;
}

DataPattern PatternPlanner::findSparsePattern(size_t setIndex) {
  const EvaluatedInput &baseSet = builder.getSets()[setIndex];
  const ExecutionStatistics &dense = baseSet.outcome.statistics;
  InputRequest request = baseSet.request;
  request.pattern = {.kind = Units, .background = getSumBackground()};
  if (!hasUndetectableSumTerms(dense))
    return request.pattern;
  for (uint64_t period : {generator::getExactSumPeriod(
                              dense.inexactSumTerms, dense.inexactSumPrecision),
                          uint64_t(2 * dense.inexactSumTerms /
                                   getMaxDetectableTermCount(dense))}) {
    request.pattern.period = std::max<uint64_t>(period, 2);
    if (!hasUndetectableSumTerms(
            builder.evaluate(request, 2 * dense.steps).outcome.statistics))
      return request.pattern;
  }
  // Background elements also contribute terms, as in a variance. A few large
  // elements still dominate the sum.
  request.pattern.period =
      std::min<uint64_t>(dense.inexactSumTerms, kMinSweepLength);
  return request.pattern;
}

void PatternPlanner::addPatterns(
    std::initializer_list<DataPattern::Kind> kinds) {
  const std::vector<size_t> &fittedSets = builder.getFittedSets();
  for (DataPattern::Kind kind : kinds) {
    // Rounding errors are easiest to detect in a short sum.
    size_t setIndex =
        fittedSets.empty() ? 0
        : kind == FullPrecision
            ? fittedSets.front()
            : fittedSets[builder.getSetCount() % fittedSets.size()];
    addPattern(setIndex, {kind}, /*treatsScalarsAsData=*/true);
    if (uint64_t termCount =
            builder.getSets().back().outcome.statistics.inexactSumTerms;
        termCount > 8 && llvm::is_contained({FullPrecision, Huge, Tiny}, kind))
      addPattern(setIndex, {.kind = kind,
                            .period = termCount / 2,
                            .background = getSumBackground()});
  }
}

void PatternPlanner::addSelectionPatterns() {
  for (unsigned round = 0;
       options.hints.selectsElements && round < chooseRoundCount(8, 1); ++round)
    addPatterns({SignedZeros, Small, Extremes});
}

void PatternPlanner::addComparisonPatterns() {
  const std::vector<size_t> &fittedSets = builder.getFittedSets();
  const std::set<double> &constants = options.hints.comparedConstants;
  constexpr size_t kMaxConstants = 12;
  std::vector<double> values(constants.begin(), constants.end());
  size_t constantCount = std::min(values.size(), kMaxConstants);
  for (unsigned round = 0;
       constantCount && round < chooseRoundCount(16, constantCount); ++round)
    addPattern(fittedSets.empty() ? 0 : fittedSets[round % fittedSets.size()],
               {.kind = Constants, .phase = round, .values = values},
               /*treatsScalarsAsData=*/true);
  for (double value : llvm::ArrayRef(values).take_front(constantCount))
    addPattern(findLongestFittedSet(),
               {.kind = Outliers, .values = {1, value}});
  for (unsigned phase = 0;
       options.hints.comparesData && phase < chooseRoundCount(16, 4); ++phase)
    for (auto [background, outlier] :
         std::initializer_list<std::pair<double, double>>{
             {1, -1}, {-1, 1}, {0, 1}, {1, 0}, {1, NAN}, {1, INFINITY}})
      addPattern(
          findLongestFittedSet(),
          {.kind = Outliers, .phase = phase, .values = {background, outlier}});
}

void PatternPlanner::addWideSubscripts() {
  if (!options.hints.loadsIntegers)
    return;
  InputRequest request = builder.getSets()[findLongestFittedSet()].request;
  request.usesSubscripts = true;
  for (int64_t size : llvm::ArrayRef(staticSizes).take_back(3))
    for (bool isSorted : {false, true}) {
      request.subscriptBound = size;
      request.sortsSubscripts = isSorted;
      if (builder.isFull())
        return;
      if (EvaluatedInput input = builder.evaluate(request, kMaxLargeSetSteps);
          input.isWellDefined())
        builder.addSet(std::move(input));
    }
}

void PatternPlanner::addBoundaryPatterns(size_t setIndex) {
  if (DataPattern sparse = findSparsePattern(setIndex); sparse.period > 1)
    addPattern(setIndex, sparse);
  for (uint64_t phase = 0; options.hints.selectsElements && phase < 2; ++phase)
    addPattern(setIndex, {.kind = Peaks, .phase = phase});
}

void PatternPlanner::collectSweeps(size_t setIndex,
                                   std::vector<Sweep> &sweeps) {
  uint64_t elementCount = 0;
  for (const Buffer &input : builder.getSets()[setIndex].inputs)
    elementCount = std::max<uint64_t>(elementCount, input.size());
  if (DataPattern sparse = findSparsePattern(setIndex); sparse.period > 1)
    sweeps.push_back({setIndex, sparse, sparse.period});
  if (options.hints.selectsElements && elementCount > 1)
    sweeps.push_back({setIndex, {Peaks}, elementCount + 1});
  if (options.hints.saturates && elementCount > 1)
    for (auto background :
         {DataPattern::Background::Zero, DataPattern::Background::MinusOne}) {
      uint64_t period = elementCount / 4 + 2;
      sweeps.push_back(
          {setIndex, {.period = period, .background = background}, period});
    }
}

void PatternPlanner::addSweeps(std::vector<size_t> sweptSets) {
  if (sweptSets.empty() && !builder.getFittedSets().empty())
    sweptSets = {findLongestFittedSet()};
  std::vector<Sweep> sweeps;
  for (size_t setIndex : sweptSets)
    collectSweeps(setIndex, sweeps);
  // Interleave the sweeps, so that the budget stops all at the same phase.
  uint64_t stepsBefore = builder.getTotalSteps();
  for (uint64_t phase = 0; !sweeps.empty(); ++phase) {
    if (!options.setCount && phase >= kMinSweepLength &&
        (phase >= kMaxSweepLength ||
         builder.getTotalSteps() - stepsBefore > kMaxSweepSteps))
      return;
    std::erase_if(sweeps, [&](Sweep &sweep) {
      // Phases 0 and 1 cover the first and the last element. The seed
      // determines the offset of the remaining phases.
      sweep.pattern.phase =
          phase < 2 || sweep.length <= 2
              ? phase
              : 2 + (phase - 2 + options.seed * kMaxSweepLength) %
                        (sweep.length - 2);
      return phase >= sweep.length ||
             !addPattern(sweep.setIndex, sweep.pattern);
    });
  }
}

} // namespace redcheck::harness
