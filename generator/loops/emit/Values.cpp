#include "generator/loops/Independence.h"
#include "generator/loops/emit/Emitter.h"

namespace redcheck::generator {

using enum ScalarType;

std::string Emitter::emitCast(const std::string &value, ScalarType sourceType,
                              ScalarType targetType) {
  auto emitCastOp = [&](std::string_view op) {
    return emitOp("arith.", op, " ", value, " : ",
                  stringifyScalarType(sourceType), " to ",
                  stringifyScalarType(targetType));
  };
  auto emitTwoStepCast = [&](ScalarType intermediateType) {
    return emitCast(emitCast(value, sourceType, intermediateType),
                    intermediateType, targetType);
  };
  if (sourceType == targetType)
    return value;
  bool isWidening = getBitWidth(sourceType) < getBitWidth(targetType);
  if (isFloat(sourceType) && isFloat(targetType))
    return getBitWidth(sourceType) == getBitWidth(targetType)
               ? emitTwoStepCast(F32)
               : emitCastOp(isWidening ? "extf" : "truncf");
  // A float-to-integer cast would yield poison for many values, so compare with
  // zero instead.
  if (isFloat(sourceType))
    return emitCast(
        emitComparison("ogt", sourceType, value, emitNumber(sourceType, 0)), I1,
        targetType);
  if (sourceType == Index || targetType == Index)
    return isFloat(targetType) || sourceType == I1 || targetType == I1
               ? emitTwoStepCast(I32)
               : emitCastOp("index_cast");
  if (isFloat(targetType))
    return emitCastOp(sourceType == I1 ? "uitofp" : "sitofp");
  return emitCastOp(!isWidening        ? "trunci"
                    : sourceType <= I8 ? "extui"
                                       : "extsi");
}

std::string Emitter::emitCombiner(const ReductionKind &kind, ScalarType type,
                                  const std::string &lhs,
                                  const std::string &rhs) {
  return emitOp(kind.op, " ", lhs, ", ", rhs, " : ", stringifyScalarType(type));
}

std::string Emitter::emitComparison(std::string_view predicate, ScalarType type,
                                    const std::string &lhs,
                                    const std::string &rhs) {
  return emitOp(isFloat(type) ? "arith.cmpf " : "arith.cmpi ", predicate, ", ",
                lhs, ", ", rhs, " : ", stringifyScalarType(type));
}

std::vector<IndexExpr> Emitter::getShiftedSubscripts(const LValue &lvalue) {
  std::vector<IndexExpr> subscripts = lvalue.subscripts;
  for (size_t dim = 0; dim < subscripts.size(); ++dim) {
    IndexExpr &subscript = subscripts[dim];
    int64_t shift = extents.shifts[lvalue.id][dim];
    if (subscript.divisionKind == IndexExpr::DivisionKind::None)
      subscript.offset += shift;
    else if (subscript.divisionKind != IndexExpr::DivisionKind::Mod &&
             !subscript.divisorSymbol)
      subscript.offset += shift * subscript.divisor;
    else if (subscript.divisionKind != IndexExpr::DivisionKind::Mod && shift)
      subscript.terms.push_back({*subscript.divisorSymbol, shift, true});
  }
  return subscripts;
}

static std::string formatVectorType(int64_t laneCount, ScalarType type) {
  return concat("vector<", laneCount, "x", stringifyScalarType(type), ">");
}

std::pair<std::string, std::string>
Emitter::formatAccess(const LValue &lvalue) {
  ScalarType type = program.getType(lvalue);
  bool isAffine = !lvalue.avoidsAffine;
  for (const IndexExpr &subscript : lvalue.subscripts)
    isAffine &= ranges.isAffine(subscript);
  StringList subscripts;
  for (const IndexExpr &subscript : getShiftedSubscripts(lvalue))
    subscripts.push_back(isAffine ? formatAffineExpr(subscript)
                                  : emitIndex(subscript));
  std::string element =
      concat(bindings.arrays[lvalue.id], "[", join(subscripts),
             "] : ", formatMemRefType(lvalue.id));
  if (lvalue.laneCount == 1)
    return {element, isAffine ? "affine." : "memref."};
  return {concat(element, ", ", formatVectorType(lvalue.laneCount, type)),
          isAffine ? "affine.vector_" : "vector."};
}

std::string Emitter::emitRead(const LValue &lvalue) {
  if (!lvalue.isInMemory)
    return bindings.variables[lvalue.id];
  ScalarType type = program.getType(lvalue);
  if (bindings.arrays[lvalue.id].empty())
    emitWrite(lvalue, emitNumber(type, 1));
  auto [element, opPrefix] = formatAccess(lvalue);
  std::string value = emitOp(opPrefix, "load ", element);
  if (lvalue.laneCount == 1)
    return value;
  return emitOp("vector.reduction <add>, ", value, " : ",
                formatVectorType(lvalue.laneCount, type), " into ",
                stringifyScalarType(type));
}

void Emitter::emitWrite(const LValue &lvalue, const std::string &value) {
  if (!lvalue.isInMemory) {
    bindings.variables[lvalue.id] = value;
    return;
  }
  ScalarType type = program.getType(lvalue);
  if (bindings.arrays[lvalue.id].empty())
    bindings.arrays[lvalue.id] =
        emitOp("memref.alloca() : ", formatMemRefType(lvalue.id));
  std::string storedValue =
      lvalue.laneCount == 1
          ? value
          : emitOp("vector.broadcast ", value, " : ", stringifyScalarType(type),
                   " to ", formatVectorType(lvalue.laneCount, type));
  auto [element, opPrefix] = formatAccess(lvalue);
  emitLine(opPrefix, "store ", storedValue, ", ", element);
}

std::string Emitter::emitDivision(const Value &value,
                                  const std::string &dividend,
                                  ScalarType type) {
  static constexpr std::array kOps = {"divsi", "remsi",     "divui",
                                      "remui", "ceildivsi", "floordivsi"};
  auto emitDivisionOp = [&] {
    std::string divisor = emitCast(emitIndex(value.indexExpr), Index, type);
    return emitOp("arith.", kOps[value.immediate % kOps.size()], " ", dividend,
                  ", ", divisor, " : ", stringifyScalarType(type));
  };
  if (ranges.isPositive(value.indexExpr))
    return emitDivisionOp();
  std::string dialect = "affine";
  std::string guard;
  if (ranges.isAffine(value.indexExpr)) {
    guard = formatAffineMapOrSet({value.indexExpr}, "set", " - 1 >= 0");
  } else {
    dialect = "scf";
    std::string divisor = emitIndex(value.indexExpr);
    guard = emitComparison("sgt", Index, divisor, emitNumber(Index, 0));
  }
  std::string result =
      emitOp(dialect, ".if ", guard, " -> (", stringifyScalarType(type), ") {");
  ++indent;
  std::string quotient = emitDivisionOp();
  emitLine(dialect, ".yield ", quotient, " : ", stringifyScalarType(type));
  --indent;
  emitLine("} else { ", dialect, ".yield ", dividend, " : ",
           stringifyScalarType(type), " }");
  return result;
}

std::string Emitter::emitValue(const Value &value, ScalarType type) {
  StringList operands;
  for (const Value &operand : value.operands)
    operands.push_back(emitValue(operand, type));
  switch (value.kind) {
  case Value::Kind::Read:
    return emitCast(emitRead(value.lvalue), program.getType(value.lvalue),
                    type);
  case Value::Kind::Constant:
    return emitNumber(type, value.immediate);
  case Value::Kind::Index:
    if (size_t depth = ranges.getDepth() - 1;
        ranges.getDepth() &&
        value.indexExpr == IndexExpr::makeInductionVariable(depth) &&
        ranges.getLoop(depth).inductionVariable.type == type)
      return {'%', getInductionVariableLetter(depth)};
    return emitCast(emitIndex(value.indexExpr), Index, type);
  case Value::Kind::Binary:
    return emitCombiner(*value.combiner, type, operands[0], operands[1]);
  case Value::Kind::Division:
    return emitDivision(value, operands[0], type);
  case Value::Kind::Collective:
    return emitCollective(value, operands[0], type);
  }
  __builtin_unreachable();
}

std::string Emitter::emitSelect(const Update &update,
                                const std::string &accumulator,
                                const std::string &value) {
  ScalarType type = program.getType(update.target);
  std::string_view kind = update.combiner->gpuKind;
  std::string condition =
      emitComparison(concat(isFloat(type)          ? "o"
                            : kind.ends_with("ui") ? "u"
                                                   : "s",
                            kind.starts_with("min") ? "lt" : "gt"),
                     type, value, accumulator);
  auto emitSelectOp = [&](const std::string &trueValue,
                          const std::string &falseValue,
                          ScalarType resultType) {
    return emitOp("arith.select ", condition, ", ", trueValue, ", ", falseValue,
                  " : ", stringifyScalarType(resultType));
  };
  if (update.indexVariable) {
    ScalarType resultType = program.variables[*update.indexVariable].type;
    std::string &selectedIndex = bindings.variables[*update.indexVariable];
    selectedIndex = emitSelectOp(
        emitCast(emitInductionVariableAsIndex(ranges.getDepth() - 1), Index,
                 resultType),
        selectedIndex, resultType);
  }
  return emitSelectOp(value, accumulator, type);
}

void Emitter::emitCall(const Update &update, const std::string &value) {
  const LValue &target = update.target;
  std::string type(stringifyScalarType(program.getType(target)));
  std::string name = concat("@", update.combiner->gpuKind, "_", type);
  std::string combined =
      concat("  %sum = ", update.combiner->op, " %old, %new : ", type, "\n");
  if (!target.isInMemory) {
    helperFunctions[name] = concat("func.func private ", name, "(%old: ", type,
                                   ", %new: ", type, ") -> ", type, " {\n",
                                   combined, "  return %sum : ", type, "\n}\n");
    emitWrite(target, emitOp("func.call ", name, "(", emitRead(target), ", ",
                             value, ") : (", type, ", ", type, ") -> ", type));
    return;
  }
  name += concat("_into_", int(target.id));
  StringList operands = {value, bindings.arrays[target.id]};
  StringList types = {type, formatMemRefType(target.id)};
  StringList subscripts;
  std::string parameters = concat("%new: ", type, ", %m: ", types[1]);
  for (const IndexExpr &subscript : getShiftedSubscripts(target)) {
    operands.push_back(emitIndex(subscript));
    types.emplace_back("index");
    parameters +=
        concat(", ", subscripts.emplace_back(concat("%at", subscripts.size())),
               ": index");
  }
  std::string element = concat("%m[", join(subscripts), "] : ", types[1], "\n");
  helperFunctions[name] = concat(
      "func.func private ", name, "(", parameters, ") {\n  %old = memref.load ",
      element, combined, "  memref.store %sum, ", element, "  return\n}\n");
  emitLine("func.call ", name, "(", join(operands), ") : (", join(types),
           ") -> ()");
}

void Emitter::emitUpdate(const Update &update) {
  const LValue &target = update.target;
  ScalarType type = program.getType(target);
  std::string value = emitValue(update.value, type);
  if (!target.isInMemory && pendingReductions.contains(target.id)) {
    pendingReductions[target.id] = {&update, value};
    return;
  }
  if (update.kind == UpdateKind::Assign)
    return emitWrite(target, value);
  if (target.isInMemory && bindings.arrays[target.id].empty())
    emitWrite(target, emitNumber(type, 1));
  if (update.kind == UpdateKind::Call)
    return emitCall(update, value);
  if (update.kind == UpdateKind::Atomic) {
    LValue nonAffineTarget = target;
    nonAffineTarget.avoidsAffine = true;
    std::string element = formatAccess(nonAffineTarget).first;
    emitOp("memref.atomic_rmw ", getAtomicKindName(update), " ", value, ", ",
           element.substr(0, element.find(" : ")), " : (",
           stringifyScalarType(type), ", ", formatMemRefType(target.id),
           ") -> ", stringifyScalarType(type));
    return;
  }
  std::string accumulator = emitRead(target);
  if (update.kind == UpdateKind::Select)
    return emitWrite(target, emitSelect(update, accumulator, value));
  if (update.kind == UpdateKind::Recurrence)
    accumulator = emitCombiner(
        *adaptKindToType(findReductionKind("arith.muli"), type), type,
        accumulator, emitNumber(type, isFloat(type) ? -1 : 3));
  if (update.hasSwappedOperands)
    std::swap(accumulator, value);
  emitWrite(target,
            update.kind == UpdateKind::Subtract
                ? emitOp(isFloat(type) ? "arith.subf " : "arith.subi ",
                         accumulator, ", ", value, " : ",
                         stringifyScalarType(type))
                : emitCombiner(*update.combiner, type, accumulator, value));
}

} // namespace redcheck::generator
