#include "generator/loops/Inputs.h"
#include "generator/loops/random/RandomProgramBuilder.h"

#include <algorithm>

namespace redcheck::generator {

using enum Feature;
using enum ScalarType;

/// The maximum trip count of an outer loop, each iteration of which may be
/// mapped to a whole thread block.
static constexpr int64_t kMaxOuterTripCount = 65;

LoopForm RandomProgramBuilder::sampleLoopForm() {
  LoopForm form = !weightedForms.empty() && sampleFeature(MixedForms)
                      ? random.nextElement(weightedForms)
                      : mainForm;
  return form == LoopForm::Launch ? LoopForm::ScfFor : form;
}

IndexExpr RandomProgramBuilder::generateBound(int64_t value, bool isUpper,
                                              int64_t oppositeBound) {
  if (!sampleFeature(SymbolicBounds, isUpper ? 80 : 25))
    return {value};
  // In some input sets the bound crosses `oppositeBound`, so the loop is empty.
  Symbol symbol =
      isUpper ? Symbol{value, std::min(value, oppositeBound - 2), value}
              : Symbol{value, value, std::max(value, oppositeBound + 2)};
  if (!sampleFeature(ComputedBounds, 70))
    return IndexExpr::makeSymbol(addSymbol(symbol));
  IndexExpr bound;
  if (sampleBool(50)) {
    bound = IndexExpr::makeSymbol(
        addSymbol({2 * symbol.defaultValue, 2 * symbol.low, 2 * symbol.high}));
    bound.divisionKind = sampleBool(50) ? IndexExpr::DivisionKind::FloorDiv
                                        : IndexExpr::DivisionKind::CeilDiv;
  } else {
    int64_t factor = random.nextInRange(1, 4);
    bound = IndexExpr::makeSymbol(
        addSymbol({(symbol.defaultValue / factor) + isUpper,
                   symbol.low / factor, (symbol.high / factor) + isUpper}));
    bound.terms.front().factor = factor;
    bound.offset = random.nextInRange(-1, 1);
  }
  bound.usesAffineApply = sampleBool(50);
  return bound;
}

void RandomProgramBuilder::sampleInductionVariable(Loop &loop) {
  loop.inductionVariable = {
      random.nextElement(std::array{I8, I8, I16, I32, I32, I64, Index}),
      sampleBool(40),
      sampleBool(50) ? InductionVariable::Bias::None
                     : InductionVariable::Bias(random.nextInRange(1, 3))};
  if (loop.inductionVariable.type == I8 && sampleBool(25))
    loop.step = {random.nextInRange(100, 200)};
}

Loop RandomProgramBuilder::generateLoop(size_t depth, int64_t tripCount) {
  Loop loop{.form = sampleLoopForm(),
            .isInnerDimension = sampleFeature(Dimensions, 70)};
  int64_t step = sampleFeature(Steps, 60) ? random.nextInRange(2, 4) : 1;
  int64_t lower = sampleFeature(NegativeBounds, 60) ? -random.nextInRange(1, 5)
                  : sampleFeature(LowerBounds, 60)  ? random.nextInRange(1, 4)
                                                    : 0;
  int64_t upper = lower + (tripCount * step) - random.nextInRange(0, step - 1);
  if (sampleFeature(EmptyRanges))
    upper = lower - (sampleBool(40) ? 0 : random.nextInRange(1, 4));
  loop.step =
      step > 1 && !isAffine(loop.form) && sampleFeature(SymbolicBounds, 25)
          ? IndexExpr::makeSymbol(addSymbol({step, step - 1, step}))
          : IndexExpr{step};
  loop.lower.value = generateBound(lower, false, upper);
  loop.upper.value = generateBound(upper, true, lower);
  if (depth && sampleFeature(Triangular, 60)) {
    IndexExpr outer = IndexExpr::makeInductionVariable(random.nextBelow(depth));
    outer.offset = random.nextInRange(-1, 2);
    if (sampleBool(40)) {
      // Use the bounds of an intra-tile loop.
      loop.lower.value = outer;
      outer.offset += random.nextInRange(2, 4);
      loop.upper.limit = outer;
      if (sampleBool(40))
        loop.upper = {outer};
    } else {
      (sampleBool(50) ? loop.lower : loop.upper).value = outer;
    }
  }
  if (sampleFeature(MinMaxBounds, 60)) {
    int64_t limit = std::max(lower + 1, upper - random.nextInRange(0, 2));
    if (sampleBool(70))
      loop.upper = {IndexExpr::makeSymbol(addSymbol(
                        {upper, std::min(upper, lower - 1), upper + 1})),
                    sampleBool(70) ? IndexExpr{limit}
                                   : generateBound(limit, true, lower)};
    else
      loop.lower.limit =
          IndexExpr::makeSymbol(addSymbol({lower + 1, lower - 1, lower + 2}));
  }
  for (Bound *bound : {&loop.lower, &loop.upper})
    if (bound->limit)
      bound->limit->usesAffineApply = sampleBool(60);
  if (loop.form == LoopForm::ScfFor && sampleFeature(NarrowCounters, 80))
    sampleInductionVariable(loop);
  return loop;
}

std::vector<Loop> RandomProgramBuilder::generateLoops() {
  static constexpr auto kShortTripCounts =
      std::to_array<int64_t>({2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 1});
  std::vector<Loop> nest;
  if (mainForm == LoopForm::Launch) {
    auto addLaunchDimension = [&](int64_t count) {
      nest.push_back({.form = mainForm,
                      .upper = {{count}},
                      .isInnerDimension = !nest.empty()});
    };
    if (sampleFeature(Nests))
      addLaunchDimension(random.nextInRange(2, 3));
    addLaunchDimension(
        random.nextElement(std::array{32, 32, 64, 96, 128, 8, 40, 33, 65}));
    if (sampleFeature(Nests))
      nest.push_back(generateLoop(nest.size(), random.nextInRange(1, 3)));
    return nest;
  }
  size_t depth = sampleFeature(DeepNests, 90) ? random.nextInRange(4, 5)
                 : sampleFeature(Nests, 90)   ? 2 + sampleBool(35)
                                              : 1;
  size_t longLoopDepth = !sampleFeature(LongLoops, 90) ? depth
                         : sampleBool(80) ? depth - 1
                                          : random.nextBelow(depth);
  int64_t longTripCount =
      longLoopDepth < depth ? random.nextElement(kBoundarySizes) : 0;
  while ((longLoopDepth + 1 != depth || depth > 3) &&
         longTripCount > kMaxOuterTripCount)
    longTripCount /= 4;
  while (nest.size() < depth) {
    int64_t tripCount = random.nextElement(kShortTripCounts);
    if (depth > 3 || longTripCount > (longLoopDepth + 1 == depth ? 100 : 20))
      tripCount = std::min<int64_t>(tripCount, 2);
    nest.push_back(generateLoop(
        nest.size(), nest.size() == longLoopDepth ? longTripCount : tripCount));
  }
  return nest;
}

} // namespace redcheck::generator
