#include "generator/loops/Independence.h"
#include "generator/loops/emit/Emitter.h"

#include <algorithm>
#include <utility>

namespace redcheck::generator {

using enum ScalarType;

Emitter::CarriedVariables
Emitter::getCarriedVariables(const Statement &statement) const {
  CarriedVariables carried;
  std::vector<Id> assignedInBody = collectAssignedVariables(statement.body);
  std::ranges::set_union(assignedInBody,
                         collectAssignedVariables(statement.elseBody),
                         std::back_inserter(carried.ids));
  std::erase_if(carried.ids,
                [&](Id id) { return bindings.variables[id].empty(); });
  for (Id id : carried.ids)
    carried.types.emplace_back(stringifyScalarType(program.variables[id].type));
  return carried;
}

StringList Emitter::lookupValues(const CarriedVariables &carried) const {
  StringList values;
  for (Id id : carried.ids)
    values.push_back(bindings.variables[id]);
  return values;
}

void Emitter::bindValues(const CarriedVariables &carried,
                         const StringList &values) {
  for (size_t index = 0; index < carried.ids.size(); ++index)
    bindings.variables[carried.ids[index]] = values[index];
}

StringList Emitter::emitRegion(const Block &block,
                               const CarriedVariables &carried,
                               const Dimensions &dimensions) {
  Bindings outerBindings = bindings;
  for (const Loop *loop : dimensions)
    ranges.enterLoop(*loop);
  ++indent;
  emitBlock(block);
  --indent;
  for (size_t count = dimensions.size(); count > 0; --count)
    ranges.exitLoop();
  StringList values = lookupValues(carried);
  bindings = std::move(outerBindings);
  return values;
}

void Emitter::emitYield(std::string_view op, const StringList &values,
                        const StringList &types) {
  if (!values.empty())
    emitLine("  ", op, formatTypedOperands(values, types));
}

std::string Emitter::getInductionVariableName(size_t depthOffset) const {
  return {'%', getInductionVariableLetter(ranges.getDepth() + depthOffset)};
}

std::string Emitter::emitScfForBound(const Loop &loop, const Bound &bound,
                                     bool isUpper, uint64_t bias) {
  ScalarType type = loop.inductionVariable.type;
  if (bound.value.isConstant() && !bound.limit)
    return emitNumber(type, int64_t(bound.value.offset + bias));
  std::string value = emitCast(emitBound(bound, isUpper), Index, type);
  return bias ? emitCombiner(*getSumKind(), type, value,
                             emitConstant(type, bias))
              : value;
}

std::string Emitter::formatAffineBound(const Bound &bound, bool isUpper) {
  if (bound.limit)
    return (isUpper ? "min " : "max ") +
           formatAffineMapOrSet({bound.value, *bound.limit});
  return bound.value.isConstant() ? concat(bound.value.offset)
                                  : formatAffineMapOrSet({bound.value});
}

/// Returns a list such as "%a = %x, %b = %y".
static std::string formatAssignments(const StringList &names,
                                     const StringList &values) {
  StringList pairs;
  for (size_t index = 0; index < names.size(); ++index)
    pairs.push_back(concat(names[index], " = ", values[index]));
  return join(pairs);
}

void Emitter::emitForLoop(const Statement &statement) {
  const Loop &loop = *statement.getIf<Loop>();
  bool isAffine = loop.form == LoopForm::AffineFor;
  uint64_t bias = computeBias(loop);
  std::string lower = isAffine ? formatAffineBound(loop.lower, false)
                               : emitScfForBound(loop, loop.lower, false, bias);
  std::string upper = isAffine ? formatAffineBound(loop.upper, true)
                               : emitScfForBound(loop, loop.upper, true, bias);
  std::string step = isAffine ? concat(loop.step.offset)
                              : emitScfForBound(loop, {loop.step}, false, 0);
  CarriedVariables carried = getCarriedVariables(statement);
  StringList blockArguments(carried.ids.size());
  std::ranges::generate(blockArguments, [&] { return createValueName(); });
  std::string result = createValueName();
  std::string inductionVariable = getInductionVariableName();
  emitLine(
      formatResultDefinition(result, blockArguments.size()),
      isAffine ? "affine.for " : "scf.for ",
      loop.inductionVariable.isUnsigned ? "unsigned " : "", inductionVariable,
      " = ", lower, " to ", upper, " step ", step,
      blockArguments.empty()
          ? ""
          : concat(" iter_args(",
                   formatAssignments(blockArguments, lookupValues(carried)),
                   ")"),
      formatResultTypes(carried.types),
      loop.inductionVariable.type == Index
          ? ""
          : concat(" : ", stringifyScalarType(loop.inductionVariable.type)),
      " {");
  bindValues(carried, blockArguments);
  emitYield(isAffine ? "affine.yield" : "scf.yield",
            emitRegion(statement.body, carried, {&loop}), carried.types);
  emitLine("}", std::ranges::count(scheduledLoops, &statement)
                    ? concat(" {redcheck.loop = \"",
                             inductionVariable.substr(1), "\"}")
                    : "");
  bindValues(carried, getResultNames(result, blockArguments.size()));
}

void Emitter::emitWhileLoop(const Statement &statement) {
  const Loop &loop = *statement.getIf<Loop>();
  CarriedVariables carried = getCarriedVariables(statement);
  StringList inits = lookupValues(carried);
  inits.push_back(emitBound(loop.lower, false));
  std::string upper = emitBound(loop.upper, true);
  std::string step = emitIndex(loop.step);
  StringList types = carried.types;
  types.emplace_back("index");
  StringList blockArguments(carried.ids.size());
  std::ranges::generate(blockArguments, [&] { return createValueName(); });
  std::string inductionVariable =
      blockArguments.emplace_back(getInductionVariableName());
  std::string result = createValueName();
  emitLine(formatResultDefinition(result, types.size()), "scf.while (",
           formatAssignments(blockArguments, inits), ") : (", join(types), ")",
           formatResultTypes(types), " {");
  ++indent;
  std::string shouldContinue =
      emitComparison("slt", Index, inductionVariable, upper);
  emitLine("scf.condition(", shouldContinue, ")",
           formatTypedOperands(blockArguments, types));
  --indent;
  StringList arguments;
  for (size_t index = 0; index < types.size(); ++index)
    arguments.push_back(concat(blockArguments[index], ": ", types[index]));
  emitLine("} do { ^bb0(", join(arguments), "):");
  bindValues(carried, blockArguments);
  StringList values = emitRegion(statement.body, carried, {&loop});
  ++indent;
  values.push_back(emitCombiner(*getSumKind(), Index, inductionVariable, step));
  --indent;
  emitYield("scf.yield", values, types);
  emitLine("}");
  bindValues(carried, getResultNames(result, types.size()));
}

std::string Emitter::formatParallelHeader(const Dimensions &dimensions) {
  LoopForm form = dimensions.front()->form;
  auto formatBound = [&](const Bound &bound, bool isUpper) {
    if (form != LoopForm::AffineParallel)
      return form == LoopForm::ScfForall && bound == Bound{{bound.value.offset}}
                 ? concat(bound.value.offset)
                 : emitBound(bound, isUpper);
    return bound.limit ? concat(isUpper ? "min(" : "max(",
                                formatAffineExpr(bound.value), ", ",
                                formatAffineExpr(*bound.limit), ")")
                       : formatAffineExpr(bound.value);
  };
  StringList inductionVariables;
  StringList lowerBounds;
  StringList upperBounds;
  StringList steps;
  for (const Loop *loop : dimensions) {
    inductionVariables.push_back(
        getInductionVariableName(inductionVariables.size()));
    lowerBounds.push_back(formatBound(loop->lower, false));
    upperBounds.push_back(formatBound(loop->upper, true));
    steps.push_back(formatBound({loop->step}, false));
  }
  return concat(form == LoopForm::AffineParallel ? "affine.parallel ("
                : form == LoopForm::ScfParallel  ? "scf.parallel ("
                                                 : "scf.forall (",
                join(inductionVariables), ") = (", join(lowerBounds), ") to (",
                join(upperBounds), ") step (", join(steps), ")");
}

void Emitter::emitParallelLoop(const Statement &statement) {
  const Statement *innermost = &statement;
  Dimensions dimensions = {statement.getIf<Loop>()};
  while (innermost->getNextDimension()) {
    innermost = innermost->getNextDimension();
    dimensions.push_back(innermost->getIf<Loop>());
  }
  LoopForm form = dimensions.front()->form;
  if (form == LoopForm::Launch)
    return emitLaunch(dimensions, innermost->body);

  CarriedVariables carried = getCarriedVariables(statement);
  StringList inits = lookupValues(carried);
  std::string header = formatParallelHeader(dimensions);
  std::string result = createValueName();
  emitLine(formatResultDefinition(result, inits.size()), header,
           formatResultTypes(carried.types), " {");
  size_t clauseOffset =
      text.size() - 3 - formatResultTypes(carried.types).size();
  auto outerReductions = std::exchange(pendingReductions, {});
  for (Id id : carried.ids)
    pendingReductions[id] = {};
  emitRegion(innermost->body, {}, dimensions);
  auto updates = std::exchange(pendingReductions, std::move(outerReductions));
  StringList values;
  StringList kinds;
  for (const auto &[id, update] : updates) {
    values.push_back(update.second);
    kinds.push_back(concat("\"", getAtomicKindName(*update.first), "\""));
  }
  StringList results = getResultNames(result, inits.size());
  if (!inits.empty())
    text.insert(clauseOffset, isAffine(form)
                                  ? concat(" reduce (", join(kinds), ")")
                                  : concat(" init (", join(inits), ")"));
  auto applyUpdate = [&](Id id, const std::string &accumulator,
                         const std::string &value) {
    const Update &update = *updates[id].first;
    ScalarType type = program.variables[id].type;
    return update.kind == UpdateKind::Assign ? value
           : update.kind == UpdateKind::Select
               ? emitSelect(update, accumulator, value)
           : update.hasSwappedOperands
               ? emitCombiner(*update.combiner, type, value, accumulator)
               : emitCombiner(*update.combiner, type, accumulator, value);
  };
  if (isAffine(form)) {
    emitYield("affine.yield", values, carried.types);
  } else if (!inits.empty()) {
    emitLine("  scf.reduce(",
             formatTypedOperands(values, carried.types).substr(1), ") {");
    indent += 2;
    for (size_t index = 0; index < values.size(); ++index) {
      const std::string &type = carried.types[index];
      emitLine("^bb0(%left: ", type, ", %right: ", type, "):");
      std::string combined = applyUpdate(carried.ids[index], "%left", "%right");
      emitLine("scf.reduce.return ", combined, " : ", type,
               index + 1 < values.size() ? " }, {" : " }");
    }
    indent -= 2;
  }
  emitLine("}");
  // An affine.parallel has no init values.
  for (size_t index = 0; isAffine(form) && index < inits.size(); ++index)
    results[index] =
        applyUpdate(carried.ids[index], inits[index], results[index]);
  bindValues(carried, results);
}

std::string Emitter::emitCondition(const Branch &branch) {
  if (branch.testedValue) {
    ScalarType type = program.getType(*branch.testedValue);
    std::string testedValue = emitRead(*branch.testedValue);
    return type == I1 ? testedValue
                      : emitComparison(isFloat(type) ? "ogt" : "sgt", type,
                                       testedValue, emitNumber(type, 0));
  }
  if (branch.form == Branch::Form::AffineIf)
    return formatAffineMapOrSet({branch.indexExpr}, "set",
                                branch.isEquality ? " == 0" : " >= 0");
  std::string value = emitIndex(branch.indexExpr);
  return branch.form == Branch::Form::Switch
             ? value
             : emitComparison(branch.isEquality ? "eq" : "sge", Index, value,
                              emitNumber(Index, 0));
}

void Emitter::emitBranch(const Statement &statement) {
  using enum Branch::Form;
  Branch::Form form = statement.getIf<Branch>()->form;
  std::string conditionText =
      form == ExecuteRegion ? ""
                            : " " + emitCondition(*statement.getIf<Branch>());
  CarriedVariables carried = getCarriedVariables(statement);
  std::string result = createValueName();
  emitLine(formatResultDefinition(result, carried.ids.size()),
           std::array{"scf.if", "affine.if", "scf.index_switch",
                      "scf.execute_region"}[size_t(form)],
           conditionText,
           form == Switch && !carried.ids.empty()
               ? " -> " + join(carried.types)
               : formatResultTypes(carried.types),
           form == Switch ? " case 0 {" : " {");
  auto emitBranchRegion = [&](const Block &block) {
    StringList values = emitRegion(block, carried);
    emitLine(form == AffineIf ? "  affine.yield" : "  scf.yield",
             formatTypedOperands(values, carried.types));
  };
  emitBranchRegion(statement.body);
  if (form == Switch ||
      (form != ExecuteRegion &&
       !(carried.ids.empty() && statement.elseBody.empty()))) {
    emitLine(form == Switch ? "} default {" : "} else {");
    emitBranchRegion(statement.elseBody);
  }
  emitLine("}");
  bindValues(carried, getResultNames(result, carried.ids.size()));
}

void Emitter::emitBlock(const Block &block) {
  for (const Statement &statement : block) {
    const Loop *loop = statement.getIf<Loop>();
    if (const Update *update = statement.getIf<Update>())
      emitUpdate(*update);
    else if (const Swap *swap = statement.getIf<Swap>())
      std::swap(bindings.variables[swap->first],
                bindings.variables[swap->second]);
    else if (!loop)
      emitBranch(statement);
    else if (isParallel(loop->form))
      emitParallelLoop(statement);
    else if (loop->form == LoopForm::ScfWhile)
      emitWhileLoop(statement);
    else
      emitForLoop(statement);
  }
}

} // namespace redcheck::generator
