#include "generator/loops/random/RandomProgramBuilder.h"

#include <algorithm>
#include <numeric>

namespace redcheck::generator {

using enum Feature;
using Storage = Array::Storage;

static constexpr size_t kMaxRank = 3;

IndexExpr RandomProgramBuilder::perturbSubscript(IndexExpr subscript,
                                                 size_t level) {
  if (subscript.isConstant())
    return subscript;
  if (sampleFeature(Strides, 40))
    subscript.terms.front().factor *= random.nextInRange(2, 3);
  if (sampleFeature(Reversal, 40))
    subscript.terms.front().factor *= -1;
  if (sampleFeature(Skew, 40))
    subscript.terms.push_back(
        level > 1 && sampleBool(75)
            ? Term{Id(random.nextBelow(level)), sampleBool(75) ? 1 : -1}
            : Term{addSymbol({1, 0, 2}), 1, true});
  bool hasSymbolicDivisor = sampleFeature(SemiAffine, 45);
  if (hasSymbolicDivisor || sampleFeature(Wraps, 45)) {
    subscript.divisionKind =
        IndexExpr::DivisionKind(random.nextElement(std::array{1, 1, 2, 2, 3}));
    subscript.divisor = random.nextInRange(2, 4);
    if (hasSymbolicDivisor)
      subscript.divisorSymbol = addSymbol({subscript.divisor, 1, 4});
  }
  subscript.usesAffineApply = sampleFeature(MixedAccesses, 30);
  return subscript;
}

std::vector<IndexExpr>
RandomProgramBuilder::generateSubscripts(std::vector<size_t> loopDepths,
                                         size_t rank) {
  size_t level = loopDepths.empty() ? 0 : loopDepths.back() + 1;
  if (!loopDepths.empty() && sampleBool(35))
    std::ranges::rotate(loopDepths,
                        loopDepths.begin() +
                            ptrdiff_t(random.nextBelow(loopDepths.size())));
  std::vector<IndexExpr> subscripts(rank);
  for (size_t index = 0; rank && index < loopDepths.size(); ++index) {
    std::vector<Term> &terms =
        subscripts[index * rank / loopDepths.size()].terms;
    for (Term &outer : terms)
      outer.factor *= 2;
    terms.push_back({Id(loopDepths[index])});
  }
  for (IndexExpr &subscript : subscripts)
    subscript = perturbSubscript(subscript, level);
  return subscripts;
}

LValue RandomProgramBuilder::addArray(ScalarType type,
                                      std::vector<IndexExpr> subscripts) {
  program.arrays.push_back(
      {.type = type,
       .rank = subscripts.size(),
       .hasDynamicShape = sampleFeature(DynamicShapes, 70),
       .padding = sampleFeature(Slack, 70) ? random.nextInRange(1, 5) : 0});
  return {Id(program.arrays.size() - 1), true, std::move(subscripts)};
}

LValue RandomProgramBuilder::perturbAccess(LValue lvalue, size_t level) {
  if (!lvalue.subscripts.empty() && sampleFeature(Views, 55)) {
    Array view = program.arrays[lvalue.id];
    view.base = program.getBaseArray(lvalue.id);
    view.storage = random.nextElement(
        std::array{Storage::Cast, Storage::Cast, Storage::OffsetSubview,
                   Storage::OffsetSubview, Storage::StridedSubview});
    lvalue.id = program.arrays.size();
    program.arrays.push_back(view);
  }
  if (!lvalue.subscripts.empty() && sampleBool(20)) {
    IndexExpr &subscript =
        lvalue.subscripts[random.nextBelow(lvalue.subscripts.size())];
    subscript = perturbSubscript(subscript, level);
    subscript.offset += sampleFeature(Stencils) || sampleFeature(Siblings, 40)
                            ? random.nextInRange(-1, 1)
                            : 0;
  }
  lvalue.avoidsAffine = sampleFeature(MixedAccesses, 40);
  lvalue.laneCount = sampleFeature(VectorAccesses, 60)
                         ? random.nextElement(std::array{2, 2, 4, 3})
                         : 1;
  return lvalue;
}

static std::vector<size_t> getDepthRange(size_t beginDepth, size_t endDepth) {
  std::vector<size_t> loopDepths(endDepth - beginDepth);
  std::iota(loopDepths.begin(), loopDepths.end(), beginDepth);
  return loopDepths;
}

LValue RandomProgramBuilder::generateInput(ScalarType type, size_t beginDepth,
                                           size_t endDepth) {
  std::vector<size_t> loopDepths = getDepthRange(beginDepth, endDepth);
  if (!loopDepths.empty() && sampleFeature(Invariants, 35))
    loopDepths.erase(loopDepths.begin() +
                     ptrdiff_t(random.nextBelow(loopDepths.size())));
  const std::vector<LValue> &candidates =
      !outputs.empty() && sampleBool(isEnabled(Siblings) ? 75 : 15) ? outputs
                                                                    : inputs;
  if (!candidates.empty() && (&candidates == &outputs || sampleBool(35)))
    if (LValue lvalue = random.nextElement(candidates);
        program.getType(lvalue) == type) {
      if (sampleBool(20))
        lvalue.subscripts =
            generateSubscripts(loopDepths, lvalue.subscripts.size());
      return perturbAccess(lvalue, endDepth);
    }
  LValue lvalue =
      addArray(type, generateSubscripts(loopDepths,
                                        std::min(loopDepths.size(), kMaxRank)));
  inputs.push_back(lvalue);
  return perturbAccess(lvalue, endDepth);
}

LValue RandomProgramBuilder::generateOutput(ScalarType type, size_t beginDepth,
                                            size_t endDepth) {
  // Sometimes overwrite an input or an earlier output.
  const std::vector<LValue> &candidates = sampleBool(50) ? outputs : inputs;
  LValue lvalue =
      !candidates.empty() && sampleBool(isEnabled(Siblings) ? 45 : 20)
          ? random.nextElement(candidates)
          : LValue();
  std::vector<size_t> loopDepths = getDepthRange(beginDepth, endDepth);
  if (!lvalue.isInMemory || program.getType(lvalue) != type) {
    size_t rank = loopDepths.empty() ? sampleBool(60)
                                     : std::min(loopDepths.size(), kMaxRank);
    lvalue = addArray(type, generateSubscripts(loopDepths, rank));
    if (isEnabled(Siblings) && sampleFeature(Temporaries, 70))
      program.arrays[lvalue.id].storage = Storage::Temporary;
  } else if (sampleBool(50)) {
    lvalue.subscripts =
        generateSubscripts(loopDepths, lvalue.subscripts.size());
  }
  outputs.push_back(lvalue);
  return perturbAccess(lvalue, endDepth);
}

} // namespace redcheck::generator
