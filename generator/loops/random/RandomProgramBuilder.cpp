#include "generator/loops/random/RandomProgramBuilder.h"

#include <algorithm>

namespace redcheck::generator {

using enum Feature;
using enum ScalarType;

RandomProgramBuilder::RandomProgramBuilder(uint64_t seed,
                                           const FeatureOverrides &overrides)
    : random(seed) {
  for (size_t index = 0; index < kFeatures.size(); ++index)
    enabledFeatures[index] = sampleBool(kFeatures[index].percent);
  enabledFeatures = (enabledFeatures | overrides.always) & ~overrides.never;
  std::vector<LoopForm> requestedForms;
  for (size_t form = 0; form <= size_t(LoopForm::Launch); ++form) {
    size_t weight = overrides.never[form] ? 0 : kFeatures[form].percent;
    weightedForms.insert(weightedForms.end(), weight, LoopForm(form));
    requestedForms.insert(requestedForms.end(),
                          overrides.always[form] ? weight : 0, LoopForm(form));
  }
  if (!weightedForms.empty())
    mainForm = random.nextElement(requestedForms.empty() ? weightedForms
                                                         : requestedForms);
}

bool RandomProgramBuilder::sampleFeature(Feature feature, unsigned percent) {
  bool isUsed = isEnabled(feature) && sampleBool(percent);
  if (isUsed)
    usedFeatures.set(size_t(feature));
  return isUsed;
}

ScalarType RandomProgramBuilder::sampleType() {
  if (lastType && sampleBool(60))
    return *lastType;
  if (sampleFeature(HalfFloats))
    lastType = sampleBool(70) ? F16 : BF16;
  else if (sampleFeature(Floats, 70))
    lastType = sampleFeature(WideTypes) ? F64 : F32;
  else if (sampleFeature(NarrowTypes, 70))
    lastType = random.nextElement(std::array{I1, I8, I16});
  else
    lastType = !sampleFeature(WideTypes, 70) ? I32
               : sampleBool(60)              ? I64
                                             : Index;
  return lastType.value_or(I32);
}

const ReductionKind *RandomProgramBuilder::sampleCombiner(ScalarType type) {
  if (!sampleFeature(Kinds, 80))
    return adaptKindToType(getSumKind(), type);
  for (;;)
    if (const ReductionKind &combiner =
            getReductionKinds()[random.nextBelow(getReductionKinds().size())];
        combiner.isFloat == isFloat(type))
      return &combiner;
}

Id RandomProgramBuilder::addSymbol(Symbol symbol) {
  auto existing = std::ranges::find(program.symbols, symbol);
  if (existing != program.symbols.end() && sampleBool(40))
    return existing - program.symbols.begin();
  program.symbols.push_back(symbol);
  return program.symbols.size() - 1;
}

LValue RandomProgramBuilder::addVariable(ScalarType type,
                                         Variable::InitKind initKind) {
  program.variables.push_back({type, initKind});
  return {Id(program.variables.size() - 1)};
}

void RandomProgramBuilder::addBranches(Block &block, size_t level) {
  using enum Branch::Form;
  if (block.empty() || !sampleFeature(Branches, level ? 45 : 10))
    return;
  Branch branch{sampleBool(80) ? AffineIf
                               : random.nextElement(
                                     std::array{ScfIf, Switch, ExecuteRegion}),
                generateIndexExpr(level), sampleBool(25)};
  branch.indexExpr.offset -= random.nextInRange(0, 2);
  if (branch.isEquality && sampleBool(50))
    branch.indexExpr.divisionKind = IndexExpr::DivisionKind::Mod;
  if (sampleBool(isAffine(mainForm) ? 10 : 35))
    branch.testedValue = generateInput(sampleType(), 0, level);
  auto first = block.begin() + ptrdiff_t(random.nextBelow(block.size()));
  auto end = sampleBool(60) ? first + 1 : block.end();
  Statement guarded{branch, Block(first, end)};
  const Update *update = first->getIf<Update>();
  if (sampleBool(25)) {
    std::swap(guarded.body, guarded.elseBody);
  } else if (update && sampleBool(45)) {
    ScalarType type = program.getType(update->target);
    guarded.elseBody = {{generateUpdate(update->target, update->combiner,
                                        generateValue(type, level))}};
  }
  block.insert(block.erase(first, end), std::move(guarded));
}

Block RandomProgramBuilder::assembleBlock(LoopNest &nest, size_t level) {
  Block block = std::move(nest.before[level]);
  if (level < nest.getDepth())
    block.push_back({nest.loops[level], assembleBlock(nest, level + 1)});
  // Add a sibling loop with the same range inside the same parent loop.
  if (level && level < nest.getDepth() && sampleFeature(Siblings, 25)) {
    LoopNest siblingNest{nest.loops, std::vector<Block>(nest.getDepth() + 1),
                         std::vector<Block>(nest.getDepth() + 1)};
    addMap(siblingNest);
    block.push_back({nest.loops[level], assembleBlock(siblingNest, level + 1)});
  }
  std::ranges::move(nest.after[level], std::back_inserter(block));
  addBranches(block, level);
  return block;
}

Block RandomProgramBuilder::generateNest() {
  if (loops.empty() || sampleBool(25))
    loops = generateLoops();
  else if (sampleBool(20))
    loops.back().upper.value.offset += random.nextInRange(-1, 1);
  LoopNest nest{loops, std::vector<Block>(loops.size() + 1),
                std::vector<Block>(loops.size() + 1)};
  accumulators.clear();
  for (int computationCount = 0;
       computationCount == 0 ||
       (computationCount < 3 && sampleFeature(SeveralResults, 60));
       ++computationCount)
    if (loops.front().form == LoopForm::Launch)
      addCollectiveUpdate(nest);
    else if (sampleFeature(Stencils, 60))
      addStencil(nest);
    // The first of several sibling nests should produce an output that the
    // others can read.
    else if (sampleFeature(Maps) ||
             (outputs.empty() && sampleFeature(Siblings, 60)))
      addMap(nest);
    else
      addReduction(nest);
  return assembleBlock(nest, 0);
}

Program RandomProgramBuilder::build() {
  program.hasLocalConstants = sampleFeature(LoopFirst, 100);
  for (int nestCount = 0;
       nestCount == 0 ||
       (nestCount < 3 && sampleFeature(Siblings, nestCount == 1 ? 85 : 30));
       ++nestCount)
    std::ranges::move(generateNest(), std::back_inserter(program.body));
  bool hasFloats =
      usedFeatures[size_t(Floats)] || usedFeatures[size_t(HalfFloats)];
  for (size_t inputSetIndex = 1; inputSetIndex + 1 < kInputSetCount;
       ++inputSetIndex)
    for (DataStyle style : {DataStyle::SpecialFloats, DataStyle::Extremes,
                            DataStyle::Subnormals, DataStyle::InexactFloats})
      if ((hasFloats || style == DataStyle::Extremes) &&
          program.dataStyles[inputSetIndex] == DataStyle::Default &&
          sampleFeature(Feature(size_t(Extremes) + size_t(style)), 65))
        program.dataStyles[inputSetIndex] = style;
  return std::move(program);
}

} // namespace redcheck::generator
