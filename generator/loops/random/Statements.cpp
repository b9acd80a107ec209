#include "generator/loops/random/RandomProgramBuilder.h"

#include <algorithm>

namespace redcheck::generator {

using enum Feature;
using InitKind = Variable::InitKind;

static Statement makeAssignment(LValue target, Value value) {
  return {Update{std::move(target), std::move(value), UpdateKind::Assign,
                 getSumKind()}};
}

/// Returns an expression over an induction variable, a loop bound or a symbol.
IndexExpr RandomProgramBuilder::generateIndexExpr(size_t level) {
  if (level == 0 || sampleBool(20)) {
    const IndexExpr &bound = loops[random.nextBelow(loops.size())].upper.value;
    return bound.isConstant() ? IndexExpr::makeSymbol(addSymbol({2, -1, 3}))
                              : bound;
  }
  IndexExpr index = IndexExpr::makeInductionVariable(
      sampleBool(70) ? level - 1 : random.nextBelow(level));
  if (sampleBool(40))
    index.terms.front().factor = random.nextElement(std::array{2, 3, -1, -2});
  if (sampleBool(30))
    index.offset = random.nextInRange(-2, 3);
  return sampleBool(30) ? perturbSubscript(index, level) : index;
}

Value RandomProgramBuilder::generateLeaf(ScalarType type, size_t level) {
  if (sampleFeature(IndexData))
    return Value::makeIndex(generateIndexExpr(level));
  if (sampleFeature(Invariants, 30))
    return sampleBool(30)
               ? Value::makeConstant(random.nextInRange(1, 5))
               : Value::makeRead(addVariable(type, InitKind::Argument));
  if (!accumulators.empty() && sampleFeature(OuterReads, 40))
    if (auto [accumulator, initLevel] = random.nextElement(accumulators);
        initLevel <= level)
      return Value::makeRead(accumulator);
  if (sampleFeature(Conversions, 60)) {
    lastType.reset();
    type = sampleType();
  }
  return Value::makeRead(generateInput(type, 0, level));
}

Value RandomProgramBuilder::generateValue(ScalarType type, size_t level) {
  Value value = generateLeaf(type, level);
  bool isProduct = sampleFeature(Contractions, 60);
  if (isProduct || sampleFeature(IndexData, 25) ||
      sampleFeature(OuterReads, 30) || sampleFeature(Invariants, 20))
    value = {.kind = Value::Kind::Binary,
             .combiner =
                 isProduct ? findReductionKind("arith.muli") : getSumKind(),
             .operands = {value, generateLeaf(type, level)}};
  if (!isFloat(type) && sampleFeature(Division, 70))
    value = {.kind = Value::Kind::Division,
             .indexExpr = level && sampleBool(60)
                              ? loops[random.nextBelow(level)].upper.value
                              : generateIndexExpr(level),
             .immediate = random.nextInRange(0, 5),
             .operands = {sampleBool(50) ? value
                                         : Value::makeRead(addVariable(
                                               type, InitKind::Argument))}};
  return value;
}

Update RandomProgramBuilder::generateUpdate(LValue target,
                                            const ReductionKind *combiner,
                                            Value value) {
  UpdateKind updateKind = UpdateKind::Combine;
  if (sampleFeature(Recurrences, 60))
    updateKind = random.nextElement(
        std::array{UpdateKind::Recurrence, UpdateKind::Recurrence,
                   UpdateKind::Subtract, UpdateKind::Assign});
  else if (target.isInMemory && sampleFeature(Atomics, 80))
    updateKind = UpdateKind::Atomic;
  else if (sampleFeature(Calls))
    updateKind = UpdateKind::Call;
  else if (isExtremum(*combiner) && sampleFeature(SelectCombiners, 80))
    updateKind = UpdateKind::Select;
  return {std::move(target), std::move(value), updateKind, combiner,
          sampleBool(20)};
}

/// Adds loop-carried values that are not reductions, and scans of
/// `accumulator`, to the loop at `level`.
void RandomProgramBuilder::addExtraYields(LoopNest &nest,
                                          const LValue &accumulator,
                                          size_t level) {
  ScalarType type = program.getType(accumulator);
  Block &bodyEnd = nest.after[level + 1];
  if (sampleFeature(RotatingYields, 70))
    bodyEnd.push_back(
        {Swap{accumulator.id, addVariable(type, InitKind::Argument).id}});
  if (sampleFeature(IdleYields, 70)) {
    LValue variable = addVariable(type, InitKind::Argument);
    bodyEnd.push_back(makeAssignment(
        variable,
        sampleBool(40)   ? Value::makeRead(variable)
        : sampleBool(40) ? Value::makeConstant(random.nextInRange(0, 3))
        : sampleBool(50) ? Value::makeRead(accumulator)
                         : generateLeaf(type, random.nextBelow(level + 2))));
  }
  if (sampleFeature(AssignReductions, 20))
    bodyEnd.push_back({Update{.target = addVariable(type, InitKind::Argument),
                              .value = Value::makeConstant(1),
                              .kind = UpdateKind::Assign,
                              .combiner = getSumKind(),
                              .isAssignReduction = true}});
  if (sampleFeature(CounterYields, 70))
    bodyEnd.push_back(makeAssignment(
        addVariable(nest.loops[level].inductionVariable.type,
                    InitKind::Argument),
        Value::makeIndex(IndexExpr::makeInductionVariable(
            sampleBool(75) ? level : random.nextBelow(level + 1)))));
  if (sampleFeature(Scans, 60))
    (sampleBool(50) ? bodyEnd : nest.before[level + 1])
        .push_back(makeAssignment(generateOutput(type, 0, level + 1),
                                  Value::makeRead(accumulator)));
}

/// Adds a reduction into the variable `accumulator` over the loops at `level`
/// and deeper.
void RandomProgramBuilder::addAccumulation(LoopNest &nest,
                                           const LValue &accumulator,
                                           const ReductionKind *combiner,
                                           size_t level) {
  ScalarType type = program.getType(accumulator);
  size_t innerLevel = level + 1;
  if (innerLevel == nest.getDepth()) {
    Update update =
        generateUpdate(accumulator, combiner, generateValue(type, innerLevel));
    if (sampleFeature(ArgExtrema, 80)) {
      update.kind = UpdateKind::Select;
      update.combiner =
          findReductionKind(sampleBool(50) ? "arith.maxsi" : "arith.minsi");
      update.indexVariable =
          addVariable(ScalarType::Index, InitKind::Argument).id;
    }
    nest.before[innerLevel].push_back({update});
  } else if (isParallel(nest.loops[level].form)
                 ? nest.loops[innerLevel].isInnerDimension &&
                       nest.loops[innerLevel].form == nest.loops[level].form
                 : sampleBool(65)) {
    if (sampleFeature(Imperfect))
      (sampleBool(50) ? nest.before : nest.after)[innerLevel].push_back(
          {generateUpdate(accumulator, combiner,
                          generateValue(type, innerLevel))});
    addAccumulation(nest, accumulator, combiner, innerLevel);
  } else {
    LValue partialResult = addVariable(type, InitKind::Local);
    nest.before[innerLevel].push_back(makeAssignment(
        partialResult,
        sampleFeature(OuterReads) ? Value::makeRead(accumulator)
        : sampleFeature(Imperfect)
            ? generateLeaf(type, innerLevel)
            // This value is used in every iteration, so it must not scale a
            // product.
            : Value::makeConstant(
                  combiner->gpuKind == "mul" ? -1 : random.nextInRange(1, 3))));
    addAccumulation(nest, partialResult,
                    combiner->gpuKind == "mul" || sampleBool(60)
                        ? combiner
                        : sampleCombiner(type),
                    innerLevel);
    nest.after[innerLevel].push_back(
        sampleFeature(OuterReads, 30)
            ? makeAssignment(accumulator, Value::makeRead(partialResult))
            : Statement{generateUpdate(accumulator, combiner,
                                       Value::makeRead(partialResult))});
  }
  addExtraYields(nest, accumulator, level);
}

void RandomProgramBuilder::addReduction(LoopNest &nest) {
  ScalarType type = sampleType();
  const ReductionKind *combiner = sampleCombiner(type);
  size_t depth = nest.getDepth();
  // The number of outer loops that index the output instead of being reduced.
  size_t outputDepth = depth > 1 && sampleFeature(Rows, 80)
                           ? random.nextInRange(1, int64_t(depth) - 1)
                           : 0;
  bool isScratch = sampleFeature(Scratch, 80);
  if (isScratch || sampleFeature(Cells, 70) || sampleFeature(Atomics, 70)) {
    LValue memoryAccumulator =
        isScratch ? addArray(type, {})
        : outputDepth && sampleFeature(Rows, 25)
            ? generateOutput(type, depth - outputDepth, depth)
        : sampleFeature(Imperfect, 25) ? generateOutput(type, 0, 0)
                                       : generateOutput(type, 0, outputDepth);
    if (isScratch)
      program.arrays[memoryAccumulator.id].storage = Array::Storage::Scratch;
    if (isScratch || sampleFeature(Imperfect, 70))
      nest.before[outputDepth].push_back(makeAssignment(
          memoryAccumulator, Value::makeConstant(random.nextInRange(0, 2))));
    nest.before[depth].push_back(
        {generateUpdate(perturbAccess(memoryAccumulator, depth), combiner,
                        generateValue(type, depth))});
    if (isScratch || sampleFeature(Imperfect, 70))
      nest.after[outputDepth].push_back(makeAssignment(
          generateOutput(type, 0, outputDepth),
          Value::makeRead(perturbAccess(memoryAccumulator, outputDepth))));
    if (sampleFeature(Scans, 60))
      nest.after[depth].push_back(makeAssignment(
          generateOutput(type, 0, depth), Value::makeRead(memoryAccumulator)));
    return;
  }
  InitKind initKind = !isEnabled(LoopFirst) && sampleFeature(ConstantInits, 70)
                          ? InitKind::Constant
                          : InitKind::Argument;
  std::optional<LValue> init;
  if (!accumulators.empty() &&
      program.getType(accumulators.back().first) == type &&
      accumulators.back().second == outputDepth &&
      sampleFeature(SharedInits, 85))
    init = accumulators.back().first;
  else if (outputDepth)
    init = addVariable(type, initKind);
  LValue accumulator = addVariable(type, init ? InitKind::Local : initKind);
  if (init)
    nest.before[outputDepth].push_back(
        makeAssignment(accumulator, Value::makeRead(*init)));
  accumulators.emplace_back(accumulator, outputDepth);
  addAccumulation(nest, accumulator, combiner, outputDepth);
  if (outputDepth)
    nest.after[outputDepth].push_back(makeAssignment(
        generateOutput(type, 0, outputDepth), Value::makeRead(accumulator)));
}

void RandomProgramBuilder::addMap(LoopNest &nest) {
  ScalarType type = sampleType();
  size_t depth = nest.getDepth();
  Value value = generateValue(type, depth);
  LValue target = generateOutput(type, 0, depth);
  nest.after[depth].push_back(
      sampleBool(60)
          ? makeAssignment(target, value)
          : Statement{generateUpdate(target, sampleCombiner(type), value)});
  // An iteration may overwrite or reload the element that it has just stored.
  if (sampleFeature(Invariants, 30) || sampleFeature(VectorAccesses))
    nest.after[depth].push_back(makeAssignment(perturbAccess(target, depth),
                                               generateLeaf(type, depth)));
  if (sampleFeature(Imperfect, 30) || sampleFeature(VectorAccesses))
    nest.after[depth].push_back(
        makeAssignment(generateOutput(type, 0, depth),
                       Value::makeRead(perturbAccess(target, depth))));
  if (sampleFeature(Invariants, 30))
    nest.after[depth].push_back(makeAssignment(
        generateOutput(type, 0, depth - 1), generateLeaf(type, depth - 1)));
}

void RandomProgramBuilder::addStencil(LoopNest &nest) {
  ScalarType type = sampleType();
  size_t depth = nest.getDepth();
  LValue center = generateOutput(type, 0, depth);
  LValue neighbor = perturbAccess(center, depth);
  for (IndexExpr &subscript : neighbor.subscripts)
    subscript.offset += random.nextInRange(-1, 1);
  LValue target = sampleBool(75) ? center : generateOutput(type, 0, depth);
  nest.after[depth].push_back({generateUpdate(target, sampleCombiner(type),
                                              Value::makeRead(neighbor))});
}

void RandomProgramBuilder::addCollectiveUpdate(LoopNest &nest) {
  ScalarType type = sampleType();
  const ReductionKind *combiner = sampleCombiner(type);
  size_t depth = nest.getDepth();
  size_t launchDepth =
      std::ranges::count(nest.loops, LoopForm::Launch, &Loop::form);
  auto wrapInCollective = [&](Value value) {
    auto collectiveKind = CollectiveKind(
        sampleBool(30)
            ? 0
            : random.nextInRange(0, int64_t(CollectiveKind::ShuffleIdx)));
    return Value{.kind = Value::Kind::Collective,
                 .immediate = random.nextInRange(1, 3),
                 .combiner = combiner,
                 .collectiveKind = collectiveKind,
                 .operands = {std::move(value)}};
  };
  Value value = generateValue(type, depth);
  if (launchDepth < depth) {
    LValue accumulator = addVariable(type, InitKind::Local);
    nest.before[launchDepth].push_back(makeAssignment(
        accumulator, Value::makeRead(addVariable(type, InitKind::Argument))));
    nest.before[depth].push_back(
        {generateUpdate(accumulator, combiner,
                        sampleBool(35) ? wrapInCollective(value) : value)});
    value = Value::makeRead(accumulator);
  }
  value = wrapInCollective(value);
  if (sampleBool(20))
    value = wrapInCollective(value);
  std::vector<IndexExpr> threadSubscripts;
  while (threadSubscripts.size() < launchDepth)
    threadSubscripts.push_back(
        IndexExpr::makeInductionVariable(threadSubscripts.size()));
  nest.after[launchDepth].push_back(
      sampleFeature(Atomics, 70)
          ? Statement{Update{addArray(type, {IndexExpr()}), value,
                             UpdateKind::Atomic, combiner}}
          : makeAssignment(addArray(type, threadSubscripts), value));
}

} // namespace redcheck::generator
